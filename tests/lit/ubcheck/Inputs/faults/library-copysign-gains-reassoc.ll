; expect: not-correct
; reassoc lets the operations around it be rewritten together.
declare float @copysignf(float, float)
define float @src(float noundef %x, float noundef %y) {
%b = call float @copysignf(float %x, float %y)
ret float %b
}
define float @tgt(float noundef %x, float noundef %y) {
%b = call reassoc float @copysignf(float %x, float %y)
ret float %b
}
