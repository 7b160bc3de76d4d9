; expect: not-correct
; What runs depends on the address.
define void @h(ptr %p) {
  call void %p()
  ret void
}

define void @src(ptr %p) {
  call void @h(ptr %p)
  ret void
}
define void @tgt(ptr %p) {
  call void @h(ptr captures(provenance) %p)
  ret void
}
