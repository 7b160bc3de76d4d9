; expect: not-correct
; If %q is %p, the target reads through %q what va_start writes through %p.

define void @src(ptr noalias %p, ptr dereferenceable(1) %q, ...) {
  call void @llvm.va_start.p0(ptr %p)
  ret void
}
define void @tgt(ptr noalias %p, ptr dereferenceable(1) %q, ...) {
  %v = load i8, ptr %q
  call void @llvm.va_start.p0(ptr %p)
  ret void
}
