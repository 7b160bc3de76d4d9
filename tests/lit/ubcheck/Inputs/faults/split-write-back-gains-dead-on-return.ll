; expect: not-correct
; The stored bytes become poison.
define void @h(ptr writable %p) {
  ret void
}

define void @src(ptr %p) {
  call void @h(ptr dereferenceable(4) %p)
  ret void
}
define void @tgt(ptr dead_on_return %p) {
  call void @h(ptr dereferenceable(4) %p)
  ret void
}
