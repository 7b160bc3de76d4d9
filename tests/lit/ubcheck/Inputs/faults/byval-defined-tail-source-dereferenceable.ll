; expect: not-correct
; the operand has 8 bytes; without tail this is refuted
@g = global i8 0
@c = constant i8 3
@gp = global ptr null
define internal void @bd(ptr byval(i8) %p) {
ret void
}
define i32 @src() {
  tail call void @bd(ptr byval(i8) dereferenceable(8) @gp)
  ret i32 0
}
define i32 @tgt() {
  ret i32 1
}
