; expect: incorrect
; The library has the C convention, and a mismatch is undefined.
declare ghccc float @fabsf(float)
define float @src(float noundef %x) {
  %r = call float @llvm.fabs.f32(float %x)
  ret float %r
}
define float @tgt(float noundef %x) {
  %r = call ghccc float @fabsf(float %x)
  ret float %r
}
