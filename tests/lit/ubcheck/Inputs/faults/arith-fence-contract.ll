; expect: not-correct
; without the fence the two may be fused

define half @src(half noundef %a, half noundef %b, half noundef %c) {
  %t = fmul contract nnan half %a, %b
  %u = call half @llvm.arithmetic.fence.f16(half %t)
  %r = fadd contract nnan half %u, %c
  ret half %r
}
define half @tgt(half noundef %a, half noundef %b, half noundef %c) {
  %t = fmul contract nnan half %a, %b
  %r = fadd contract nnan half %t, %c
  ret half %r
}
