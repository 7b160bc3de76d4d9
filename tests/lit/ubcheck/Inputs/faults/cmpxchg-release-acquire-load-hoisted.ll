; expect: not-correct
; cmpxchg release acquire load hoisted
@d = external global i8
define i8 @src(ptr %l) {
%c = cmpxchg ptr %l, i8 0, i8 1 release acquire
%ok = extractvalue {i8,i1} %c, 1
%v = load i8, ptr @d
%r = select i1 %ok, i8 0, i8 %v
ret i8 %r
}
define i8 @tgt(ptr %l) {
%v = load i8, ptr @d
%c = cmpxchg ptr %l, i8 0, i8 1 release acquire
%ok = extractvalue {i8,i1} %c, 1
%r = select i1 %ok, i8 0, i8 %v
ret i8 %r
}
