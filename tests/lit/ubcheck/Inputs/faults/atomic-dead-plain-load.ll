; expect: not-incorrect
; atomic dead plain load

define i8 @src(ptr %p) {
%a = load atomic i8, ptr %p unordered, align 1
%r = and i8 %a, 0
ret i8 %r
}
define i8 @tgt(ptr %p) {
%a = load i8, ptr %p, align 1
%r = and i8 %a, 0
ret i8 %r
}
