; expect: not-incorrect
; no one reads it
@q = internal global ptr null
define void @src(ptr %p) {
  store ptr %p, ptr @q
  ret void
}
define void @tgt(ptr captures(none) %p) {
  store ptr %p, ptr @q
  ret void
}
