; expect: not-correct
; why: A store that is both in a scope and noalias with it may not hit the same byte twice.
!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = distinct !{!2, !0}
!3 = !{!1}
!4 = !{!2}
define void @src(ptr %p) {
br label %l
l:
%i = phi i1 [0, %0], [1, %l]
store i8 1, ptr %p
br i1 %i, label %d, label %l
d:
ret void
}
define void @tgt(ptr %p) {
br label %l
l:
%i = phi i1 [0, %0], [1, %l]
store i8 1, ptr %p, !alias.scope !3, !noalias !3
br i1 %i, label %d, label %l
d:
ret void
}
