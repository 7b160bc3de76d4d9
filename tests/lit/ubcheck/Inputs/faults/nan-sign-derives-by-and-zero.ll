; expect: not-correct
; with only bit 1 of %x undef, the source gives one value and the target two

define i32 @src(i32 %x) {
  %z = and i32 %x, 0
  %n = or i32 %z, 2143289344
  %f = bitcast i32 %n to float
  %g = fadd float %f, 0.0
  %b = bitcast float %g to i32
  %s = lshr i32 %b, 31
  %l = and i32 %x, 1
  %r = xor i32 %l, %s
  ret i32 %r
}
define i32 @tgt(i32 %x) {
  %h = lshr i32 %x, 1
  %r = and i32 %h, 1
  ret i32 %r
}
