; expect: not-correct
; why: With only bit 0 of %x undef the source gives 0 or 1, and the target can give 2 or -1.

define i8 @src(i8 %x) {
  ret i8 %x
}
define i8 @tgt(i8 %x) {
  %a = add i8 %x, %x
  %r = sub i8 %a, %x
  ret i8 %r
}
