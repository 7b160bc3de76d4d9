; expect: not-incorrect
; no one reads it
@q = internal global ptr null
define internal void @h(ptr %p) {
store ptr %p, ptr @q
ret void
}
define void @src(ptr %p) {
  call void @h(ptr %p)
  ret void
}
define void @tgt(ptr captures(address) %p) {
  call void @h(ptr %p)
  ret void
}
