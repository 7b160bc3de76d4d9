; expect: not-correct
; Only in the target do the two flagged operations form one expression, which may be fused.

define half @src(half noundef %a, half noundef %b, half noundef %c, half noundef %x) {
%m = fmul nnan contract half %a, %b
%xi = bitcast half %x to i16
%mi = bitcast half %m to i16
%e = icmp eq i16 %xi, %mi
%r = fadd nnan contract half %c, %x
%s = select i1 %e, half %r, half 0.0
ret half %s
}
define half @tgt(half noundef %a, half noundef %b, half noundef %c, half noundef %x) {
%m = fmul nnan contract half %a, %b
%xi = bitcast half %x to i16
%mi = bitcast half %m to i16
%e = icmp eq i16 %xi, %mi
%r = fadd nnan contract half %c, %m
%s = select i1 %e, half %r, half 0.0
ret half %s
}
