; expect: correct
; The product is subnormal, and may be flushed before it is added.
define float @src() "denormal-fp-math"="preserve-sign" {
  %r = call float @llvm.fmuladd.f32(float 0x3810000000000000, float 0.5, float 0x3810000000000000)
  ret float %r
}
define float @tgt() "denormal-fp-math"="preserve-sign" {
  ret float 0x3810000000000000
}
