; expect: not-correct
; The call stores back unless %p is null.
define void @h(ptr writable %p) {
  ret void
}

define void @src(ptr %p) {
  call void @h(ptr dereferenceable_or_null(4) %p)
  ret void
}
define void @tgt(ptr readonly %p) {
  call void @h(ptr dereferenceable_or_null(4) %p)
  ret void
}
