; expect: not-correct
; why: stackrestore pops every alloca made after the stacksave.

define i8 @src(i8 %x) {
  %s=call ptr @llvm.stacksave.p0()
  %a=alloca [2 x i8]
  store i8 %x,ptr %a
  %v=load i8,ptr %a
  call void @llvm.stackrestore.p0(ptr %s)
  ret i8 %v
}
define i8 @tgt(i8 %x) {
  %s=call ptr @llvm.stacksave.p0()
  %a=alloca [2 x i8]
  store i8 %x,ptr %a
  call void @llvm.stackrestore.p0(ptr %s)
  %v=load i8,ptr %a
  ret i8 %v
}
