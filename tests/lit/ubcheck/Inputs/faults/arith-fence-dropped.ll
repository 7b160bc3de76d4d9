; expect: not-correct
; without the fence the sum may be reassociated

define float @src(float noundef %a, float noundef %b, float noundef %c) {
  %t = fadd reassoc nnan float %a, %b
  %u = call float @llvm.arithmetic.fence.f32(float %t)
  %r = fadd reassoc nnan float %u, %c
  ret float %r
}
define float @tgt(float noundef %a, float noundef %b, float noundef %c) {
  %t = fadd reassoc nnan float %a, %b
  %r = fadd reassoc nnan float %t, %c
  ret float %r
}
