; expect: not-correct
; Poison is passed for a noundef parameter.
@g = global i32 0
@g2 = global i32 0
declare void @bv(ptr noundef byval({}))

define void @src() {
  call void @bv(ptr noundef byval({}) @g)
  ret void
}
define void @tgt() {
  call void @bv(ptr noundef byval({}) poison)
  ret void
}
