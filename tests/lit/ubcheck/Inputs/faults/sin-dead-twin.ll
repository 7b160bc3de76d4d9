; expect: not-correct
; two calls may give two NaNs

define <2 x float> @src(float noundef %x) {
%a=call float @llvm.sin.f32(float %x)
%b=call float @llvm.sin.f32(float %x)
%v=insertelement <2 x float> poison,float %a,i32 0
%w=insertelement <2 x float> %v,float %a,i32 1
ret <2 x float> %w
}
define <2 x float> @tgt(float noundef %x) {
%a=call float @llvm.sin.f32(float %x)
%b=call float @llvm.sin.f32(float %x)
%v=insertelement <2 x float> poison,float %a,i32 0
%w=insertelement <2 x float> %v,float %b,i32 1
ret <2 x float> %w
}
