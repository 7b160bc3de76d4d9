; expect: not-correct
; why: cos(0) is 1, not 0.

define float @src(float noundef %x) {
  ret float %x
}
define float @tgt(float noundef %x) {
  %r = call float @llvm.cos.f32(float returned %x)
  ret float %r
}
