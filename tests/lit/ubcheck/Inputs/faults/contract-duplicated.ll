; expect: not-correct
; Each instruction with a rewrite flag may be rewritten by itself, so two copies may differ; one value equals itself.

define i1 @src(float noundef %a, float noundef %b, float noundef %c) {
%m = fmul contract float %a, %b
%x = fadd contract float %m, %c
%r = fcmp one float %x, %x
ret i1 %r
}
define i1 @tgt(float noundef %a, float noundef %b, float noundef %c) {
%m = fmul contract float %a, %b
%x = fadd contract float %m, %c
%y = fadd contract float %m, %c
%r = fcmp one float %x, %y
ret i1 %r
}
