; expect: not-correct
; A caller that uses a sibling under root !5 is undefined only with the target.
!0 = distinct !{!0}
!5 = distinct !{!5}
!1 = !{!"T", !0, i64 0}
!2 = !{!"T", !5, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
define void @src(ptr %p) {
store i32 0, ptr %p, !tbaa !3
ret void
}
define void @tgt(ptr %p) {
store i32 0, ptr %p, !tbaa !4
ret void
}
