; expect: not-correct
; why: A tag on the call says that it does not read what the store wrote.
!0 = !{!"r"}
!1 = !{!"a", !0, i64 0}
!2 = !{!"b", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
define i8 @h(ptr %p) {
%v = load i8, ptr %p, !tbaa !3
ret i8 %v
}
define i8 @src(ptr %p) {
store i8 0, ptr %p, !tbaa !3
%n = call i8 @h(ptr %p)
ret i8 %n
}
define i8 @tgt(ptr %p) {
store i8 0, ptr %p, !tbaa !3
%n = call i8 @h(ptr %p), !tbaa !4
ret i8 %n
}
