; expect: not-correct
; spinlock load hoisted
@d = external global i8
@l = external global i8
define i8 @src() {
%c = cmpxchg ptr @l, i8 0, i8 1 acquire monotonic
%ok = extractvalue {i8,i1} %c, 1
%v = load i8, ptr @d
%r = select i1 %ok, i8 %v, i8 0
ret i8 %r
}
define i8 @tgt() {
%v = load i8, ptr @d
%c = cmpxchg ptr @l, i8 0, i8 1 acquire monotonic
%ok = extractvalue {i8,i1} %c, 1
%r = select i1 %ok, i8 %v, i8 0
ret i8 %r
}
