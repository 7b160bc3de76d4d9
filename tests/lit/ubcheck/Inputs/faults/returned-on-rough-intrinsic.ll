; expect: not-correct
; why: cos(x) is not x.

define float @src(float noundef %x) {
  %r = call float @llvm.cos.f32(float %x)
  ret float 0.0
}
define float @tgt(float noundef %x) {
  %r = call noundef float @llvm.cos.f32(float returned %x)
  ret float 0.0
}
