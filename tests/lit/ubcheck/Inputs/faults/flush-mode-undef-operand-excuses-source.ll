; expect: incorrect
; The results differ for one %x, in runs that need no subnormal.
define i1 @src(i32 noundef %x, i1 noundef %b) "denormal-fp-math"="preserve-sign,preserve-sign" {
%u = select i1 %b, float undef, float 1.0
%d = fadd float %u, 1.0
%m = mul i32 %x, 1664525
%c = icmp eq i32 %m, 305419897
%r = and i1 %c, %b
ret i1 %r
}
define i1 @tgt(i32 noundef %x, i1 noundef %b) "denormal-fp-math"="preserve-sign,preserve-sign" {
ret i1 false
}
