; expect: not-correct
; A load from a dead local does not trap.

define i8 @src() {
  %a = alloca i8
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.assume(i1 true) ["dereferenceable"(ptr %a, i64 1)]
  ret i8 0
}
define i8 @tgt() {
  ret i8 1
}
