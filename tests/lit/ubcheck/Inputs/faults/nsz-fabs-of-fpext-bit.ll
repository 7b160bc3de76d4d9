; expect: not-correct
; with only bit 1 of %x undef, the source gives one value and the target two

define half @src(i8 %x) {
  %t = and i8 %x, 1
  %w = zext i8 %t to i16
  %u = shl i16 %w, 15
  %f = bitcast i16 %u to half
  %g = fmul nsz half %f, 1.0
  ret half %g
}
define half @tgt(i8 %x) {
  %t = and i8 %x, 2
  %w = zext i8 %t to i16
  %u = shl i16 %w, 14
  %f = bitcast i16 %u to half
  ret half %f
}
