; expect: not-correct
; The two type nodes differ and neither is reachable from the other; a caller that uses !3 is undefined only with the target.
!0 = !{!"root"}
!1 = distinct !{!"T", !0, i64 0}
!2 = distinct !{!"T", !0, i64 0}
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
