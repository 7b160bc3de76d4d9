; expect: not-correct
; The target stores %p, and so its address.
@g = global ptr null
define void @h(ptr %p) {
  store ptr %p, ptr @g
  ret void
}

define void @src(ptr captures(provenance) %p) {
  store ptr poison, ptr @g
  ret void
}
define void @tgt(ptr captures(provenance) %p) {
  call void @h(ptr %p)
  ret void
}
