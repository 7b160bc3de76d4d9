; expect: not-correct
; The operand may be null, which is valid here.
declare void @bv(ptr byval(i8))

define void @src(ptr noundef %p) null_pointer_is_valid {
  call void @bv(ptr byval(i8) %p)
  ret void
}
define void @tgt(ptr noundef %p) null_pointer_is_valid {
  call void @bv(ptr nonnull noundef byval(i8) %p)
  ret void
}
