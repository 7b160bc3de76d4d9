; expect: not-incorrect
; Both arms return; a racing plain load gives undef, which is unused.

define void @src(ptr %p) {
%v = load atomic i32, ptr %p unordered, align 4
%c = icmp eq i32 %v, 0
br i1 %c, label %a, label %b
a:
ret void
b:
ret void
}
define void @tgt(ptr %p) {
%v = load i32, ptr %p, align 4
ret void
}
