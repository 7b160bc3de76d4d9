; expect: not-incorrect
; the source breaks captures(none)
@g = global i8 0
@c = constant i8 3
@gp = global ptr null
define internal i32 @r(ptr %p) {
%v = load volatile i32, ptr %p
ret i32 %v
}
define i32 @src() {
  %v = call i32 @r(ptr captures(address) @gp)
  ret i32 0
}
define i32 @tgt() {
  %v = call i32 @r(ptr captures(address) @gp)
  ret i32 1
}
