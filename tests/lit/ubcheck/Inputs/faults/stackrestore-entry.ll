; expect: not-correct
; why: stackrestore pops every alloca made after the stacksave.

define i8 @src(i32 %n) {
  %s=call ptr @llvm.stacksave.p0()
  %a=alloca i8
  store i8 1,ptr %a
  %v=load i8,ptr %a
  call void @llvm.stackrestore.p0(ptr %s)
  ret i8 %v
}
define i8 @tgt(i32 %n) {
  %s=call ptr @llvm.stacksave.p0()
  %a=alloca i8
  store i8 1,ptr %a
  call void @llvm.stackrestore.p0(ptr %s)
  store i8 1,ptr %a
  ret i8 1
}
