; expect: not-correct
; ABI attributes must match between call and function.
declare float @floorf(float)
define float @src(float noundef %x) {
%v = call float @floorf(float %x)
ret float %v
}
define float @tgt(float noundef %x) {
%v = call inreg float @floorf(float %x)
ret float %v
}
