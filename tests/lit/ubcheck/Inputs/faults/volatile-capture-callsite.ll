; expect: not-incorrect
; the source breaks captures(none) by a volatile access
define internal void @r(ptr %p) {
store volatile i8 0, ptr %p
ret void
}
@g = global i8 0
define i32 @src() {
  call void @r(ptr captures(none) @g)
  ret i32 0
}
define i32 @tgt() {
  call void @r(ptr captures(none) @g)
  ret i32 1
}
