; expect: not-incorrect
; atomic load dropped other plain

define i8 @src(ptr %p) {
%a = load atomic i8, ptr %p unordered, align 1
%dead = add i8 %a, 1
ret i8 0
}
define i8 @tgt(ptr %p) {
%a = load i8, ptr %p
ret i8 0
}
