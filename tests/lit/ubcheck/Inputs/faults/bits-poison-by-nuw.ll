; expect: not-correct
; why: With only the bits of %x that the source ignores undef, the source is defined and returns 0, but sub %x, %x need not be 0.

define i8 @src(i8 %x) {
  %i = and i8 %x, 1
  %r = sub nuw i8 0, %i
  ret i8 %r
}
define i8 @tgt(i8 %x) {
  %r = sub i8 %x, %x
  ret i8 %r
}
