; expect: not-correct
; A rewrite needs the flag on all the instructions of the expression, so a new flag allows new results.

define float @src(float noundef %a, float noundef %b, float noundef %c) {
%m = fadd nnan reassoc float %a, %b
%n = fneg  float %m
%r = fadd nnan reassoc float %n, %c
ret float %r
}
define float @tgt(float noundef %a, float noundef %b, float noundef %c) {
%m = fadd nnan reassoc float %a, %b
%n = fneg reassoc float %m
%r = fadd nnan reassoc float %n, %c
ret float %r
}
