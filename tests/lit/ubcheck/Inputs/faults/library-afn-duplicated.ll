; expect: not-correct
; each call with afn may give another result
declare float @sinf(float) memory(none) nounwind willreturn
define <2 x float> @src(float noundef %x) {
%a = call afn float @sinf(float %x)
%v = insertelement <2 x float> poison, float %a, i32 0
%w = insertelement <2 x float> %v, float %a, i32 1
ret <2 x float> %w
}
define <2 x float> @tgt(float noundef %x) {
%a = call afn float @sinf(float %x)
%b = call afn float @sinf(float %x)
%v = insertelement <2 x float> poison, float %a, i32 0
%w = insertelement <2 x float> %v, float %b, i32 1
ret <2 x float> %w
}
