; expect: not-incorrect
; The frozen value decides nothing.

define i8 @src(ptr %p) {
%v = load atomic i32, ptr %p unordered, align 4
switch i32 %v, label %a [i32 1, label %a]
a:
ret i8 0
}
define i8 @tgt(ptr %p) {
%v = load i32, ptr %p, align 4
%f = freeze i32 %v
switch i32 %f, label %a [i32 1, label %a]
a:
ret i8 0
}
