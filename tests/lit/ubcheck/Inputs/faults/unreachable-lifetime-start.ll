; expect: incorrect
; A local that has a lifetime.start is dead until that runs.
define i8 @src() {
  ret i8 1
}
define i8 @tgt() {
entry:
  %a = alloca i8
  store i8 1, ptr %a
  %r = load i8, ptr %a
  %unused = call i8 @llvm.expect.i8(i8 %r, i8 0)
  ret i8 %r
never:
  call void @llvm.lifetime.start(ptr %a)
  ret i8 0
}
