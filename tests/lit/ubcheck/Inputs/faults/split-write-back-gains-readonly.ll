; expect: not-correct
; The call stores four bytes back through %p.
define void @h(ptr writable %p) {
  ret void
}

define void @src(ptr %p) {
  call void @h(ptr dereferenceable(4) %p)
  ret void
}
define void @tgt(ptr readonly %p) {
  call void @h(ptr dereferenceable(4) %p)
  ret void
}
