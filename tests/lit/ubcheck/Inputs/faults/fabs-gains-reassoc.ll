; expect: not-correct
; A rewrite needs the flag on all the instructions of the expression.

define float @src(float noundef %a, float noundef %b, float noundef %c) {
%m = fmul nnan reassoc float %a, %b
%n = call float @llvm.fabs.f32(float %m)
%r = fmul nnan reassoc float %n, %c
ret float %r
}
define float @tgt(float noundef %a, float noundef %b, float noundef %c) {
%m = fmul nnan reassoc float %a, %b
%n = call reassoc float @llvm.fabs.f32(float %m)
%r = fmul nnan reassoc float %n, %c
ret float %r
}
