; expect: not-incorrect
; By !range the comparison is false or poison.
!0 = !{i32 0, i32 2}
define i1 @src(ptr %p) {
%v = load atomic i32, ptr %p unordered, align 4, !range !0
%c = icmp eq i32 %v, 5
ret i1 %c
}
define i1 @tgt(ptr %p) {
%v = load i32, ptr %p, align 4
ret i1 false
}
