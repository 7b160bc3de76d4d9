; expect: not-correct
; If dereferenceable speaks of the operand, the source is defined.
@g = global i32 0
@g2 = global i32 0
declare void @bv(ptr byval(i8) dereferenceable(4))

define i32 @src() {
  call void @bv(ptr byval(i8) @g)
  ret i32 0
}
define i32 @tgt() {
  call void @bv(ptr byval(i8) @g)
  ret i32 1
}
