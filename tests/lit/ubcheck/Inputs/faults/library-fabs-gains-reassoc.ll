; expect: not-correct
; reassoc lets the operations around it be rewritten together.
declare float @fabsf(float)
define float @src(float noundef %x, float noundef %y) {
%m = fmul reassoc float %x, %y
%b = call float @fabsf(float %m)
ret float %b
}
define float @tgt(float noundef %x, float noundef %y) {
%m = fmul reassoc float %x, %y
%b = call reassoc float @fabsf(float %m)
ret float %b
}
