; expect: not-correct
; If only the sign of the NaN %x is undef, fcmp in the source sees one value, and the result is one NaN; the target gives two.

define float @src(float %x) {
  %u=fcmp uno float %x,0.0
  %n=fdiv float 0.0,0.0
  %s=select i1 %u,float %n,float undef
  ret float %s
}
define float @tgt(float %x) {
  %r=call float @llvm.copysign.f32(float 0x7FF8000000000000,float %x)
  ret float %r
}
