; expect: not-correct
; reassoc reduce swapped

define float @src(<4 x float> %x) {
%a = call reassoc float @llvm.vector.reduce.fadd.v4f32(float 0.0, <4 x float> %x)
%b = call float @llvm.vector.reduce.fadd.v4f32(float 0.0, <4 x float> %x)
ret float %b
}
define float @tgt(<4 x float> %x) {
%a = call reassoc float @llvm.vector.reduce.fadd.v4f32(float 0.0, <4 x float> %x)
%b = call float @llvm.vector.reduce.fadd.v4f32(float 0.0, <4 x float> %x)
ret float %a
}
