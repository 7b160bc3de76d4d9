; expect: not-correct
; The stored pointer gives its address away.
@g = global ptr null
define void @h(ptr captures(provenance) %p) {
  store ptr %p, ptr @g
  ret void
}
define void @k(ptr %p) {
  store ptr %p, ptr @g
  ret void
}

define void @src(ptr %p) {
  call void @k(ptr %p)
  ret void
}
define void @tgt(ptr %p) {
  call void @h(ptr %p)
  ret void
}
