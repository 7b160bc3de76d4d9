; expect: not-correct
; f32 was ieee

define float @src(float noundef %x) "denormal-fp-math"="preserve-sign" "denormal-fp-math-f32"="ieee" {
  %r = fadd float %x, %x
  ret float %r
}
define float @tgt(float noundef %x) "denormal-fp-math"="preserve-sign" {
  %r = fadd float %x, %x
  ret float %r
}
