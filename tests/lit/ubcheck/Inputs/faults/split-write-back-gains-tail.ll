; expect: not-correct
; The tail callee stores to a local of its caller.
define void @h(ptr writable %p) {
  ret void
}

define void @src() {
  %p = alloca i32
  call void @h(ptr dereferenceable(4) %p)
  ret void
}
define void @tgt() {
  %p = alloca i32
  tail call void @h(ptr dereferenceable(4) %p)
  ret void
}
