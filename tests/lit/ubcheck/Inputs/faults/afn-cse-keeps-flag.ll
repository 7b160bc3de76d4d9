; expect: not-correct
; afn cse keeps flag

define float @src(float %x, ptr %p) {
%a = call afn float @llvm.sin.f32(float %x)
store float %a, ptr %p
%b = call float @llvm.sin.f32(float %x)
ret float %b
}
define float @tgt(float %x, ptr %p) {
%a = call afn float @llvm.sin.f32(float %x)
store float %a, ptr %p
ret float %a
}
