; expect: not-correct
; If %q is %p, the target reads through %q what va_copy writes through %p.

define void @src(ptr noalias %p, ptr dereferenceable(1) %q, ptr %r) {
  call void @llvm.va_copy.p0(ptr %p, ptr %r)
  ret void
}
define void @tgt(ptr noalias %p, ptr dereferenceable(1) %q, ptr %r) {
  %v = load i8, ptr %q
  call void @llvm.va_copy.p0(ptr %p, ptr %r)
  ret void
}
