; expect: not-correct
; The operand is the constant null, which has no provenance and no secret.
define ptr @id(ptr %p) {
ret ptr %p
}
@g = global i32 0
@g2 = global i32 0

define i8 @src() {
  %r = call ptr @id(ptr captures(address_is_null) null)
  ret i8 0
}
define i8 @tgt() {
  ret i8 1
}
