; expect: incorrect
; The helper treats a subnormal operand as zero, and the source does not.
define internal i1 @h(float %x) "denormal-fp-math"="preserve-sign,preserve-sign" {
%r = fcmp oeq float %x, 0.0
ret i1 %r
}
define i1 @src(float noundef %x) {
%r = fcmp oeq float %x, 0.0
ret i1 %r
}
define i1 @tgt(float noundef %x) {
%r = call i1 @h(float %x)
ret i1 %r
}
