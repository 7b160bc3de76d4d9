; expect: not-correct
; with only bit 1 of %x undef, the source gives one value and the target two

define i32 @src(i32 %x) {
  %z = shl i32 %x, 31
  %f = bitcast i32 %z to float
  %g = fneg nsz float %f
  %b = bitcast float %g to i32
  %s = lshr i32 %b, 31
  ret i32 %s
}
define i32 @tgt(i32 %x) {
  %h = lshr i32 %x, 1
  %r = and i32 %h, 1
  ret i32 %r
}
