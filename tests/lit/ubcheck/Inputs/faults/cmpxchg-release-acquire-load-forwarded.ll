; expect: not-correct
; cmpxchg release acquire load forwarded
@d = external global i8
@l = external global i8
define i8 @src() {
%u = load i8, ptr @d
%c = cmpxchg ptr @l, i8 0, i8 1 release acquire
%ok = extractvalue {i8,i1} %c, 1
br i1 %ok, label %b, label %a
a:
%v = load i8, ptr @d
ret i8 %v
b:
ret i8 0
}
define i8 @tgt() {
%u = load i8, ptr @d
%c = cmpxchg ptr @l, i8 0, i8 1 release acquire
%ok = extractvalue {i8,i1} %c, 1
br i1 %ok, label %b, label %a
a:
%v = load i8, ptr @d
ret i8 %u
b:
ret i8 0
}
