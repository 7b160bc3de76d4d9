; expect: not-correct
; A new object may lie where a freed one lay, and icmp of a dead pointer is valid.
target datalayout = "p:32:32"
declare void @release(ptr captures(none)) nounwind willreturn
declare ptr @acquire() nounwind willreturn
!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
define i1 @src(ptr noundef %p) {
store i8 1, ptr %p, !tbaa !3
call void @release(ptr %p)
%q = call noundef ptr @acquire()
store i8 2, ptr %q, !tbaa !4
%c = icmp eq ptr %p, %q
ret i1 %c
}
define i1 @tgt(ptr noundef %p) {
store i8 1, ptr %p, !tbaa !3
call void @release(ptr %p)
%q = call noundef ptr @acquire()
store i8 2, ptr %q, !tbaa !4
%c = icmp eq ptr %p, %q
ret i1 false
}
