; expect: not-correct
; With the flag on both, (a+1)==a may be rewritten to 1==0.

define i1 @src(half noundef %a) {
%m = fadd reassoc half %a, 1.0
%r = fcmp oeq half %m, %a
ret i1 %r
}
define i1 @tgt(half noundef %a) {
%m = fadd reassoc half %a, 1.0
%r = fcmp reassoc oeq half %m, %a
ret i1 %r
}
