; expect: not-correct
; with only bit 1 of %x undef, the source gives one value and the target two

define i32 @src(i32 %x) {
  %t = trunc i32 %x to i1
  %f = uitofp i1 %t to float
  %g = fadd float %f, 0x7FF8000000000000
  %b = bitcast float %g to i32
  %s = lshr i32 %b, 31
  ret i32 %s
}
define i32 @tgt(i32 %x) {
  %h = lshr i32 %x, 1
  %r = and i32 %h, 1
  ret i32 %r
}
