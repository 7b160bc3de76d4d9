; expect: not-correct
; Two divisions may be rewritten differently, so the source stores equal values and the target need not.

define <2 x float> @src(float noundef %a, float noundef %b) {
%x = fdiv nnan arcp float %a, %b
%v = insertelement <2 x float> poison, float %x, i32 0
%w = insertelement <2 x float> %v, float %x, i32 1
ret <2 x float> %w
}
define <2 x float> @tgt(float noundef %a, float noundef %b) {
%x = fdiv nnan arcp float %a, %b
%y = fdiv nnan arcp float %a, %b
%v = insertelement <2 x float> poison, float %x, i32 0
%w = insertelement <2 x float> %v, float %y, i32 1
ret <2 x float> %w
}
