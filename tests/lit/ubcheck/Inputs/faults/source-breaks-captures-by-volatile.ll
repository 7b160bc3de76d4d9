; expect: not-incorrect
; the source captures, so it is undefined

define i32 @src(ptr captures(none) %p) {
  %v = load volatile i32, ptr %p
  ret i32 1
}
define i32 @tgt(ptr captures(none) %p) {
  %v = load volatile i32, ptr %p
  ret i32 2
}
