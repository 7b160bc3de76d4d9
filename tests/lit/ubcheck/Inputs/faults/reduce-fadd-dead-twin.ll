; expect: not-correct
; two reductions may give two NaNs

define <2 x float> @src(<2 x float> noundef %x) {
%a=call float @llvm.vector.reduce.fadd.v2f32(float 0.0,<2 x float> %x)
%b=call float @llvm.vector.reduce.fadd.v2f32(float 0.0,<2 x float> %x)
%v=insertelement <2 x float> poison,float %a,i32 0
%w=insertelement <2 x float> %v,float %a,i32 1
ret <2 x float> %w
}
define <2 x float> @tgt(<2 x float> noundef %x) {
%a=call float @llvm.vector.reduce.fadd.v2f32(float 0.0,<2 x float> %x)
%b=call float @llvm.vector.reduce.fadd.v2f32(float 0.0,<2 x float> %x)
%v=insertelement <2 x float> poison,float %a,i32 0
%w=insertelement <2 x float> %v,float %b,i32 1
ret <2 x float> %w
}
