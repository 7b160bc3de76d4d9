; expect: correct
; nsz lets an operand that is zero take either sign.
declare float @f(float)
define float @src() {
  %r = call nsz float @f(float 0.0)
  ret float %r
}
define float @tgt() {
  %r = call nsz float @f(float -0.0)
  ret float %r
}
