; expect: not-incorrect
; any access would break !tbaa
!0 = !{!"r"}
!1 = !{!"a", !0, i64 0}
!2 = !{!"b", !0, i64 0}
!3 = !{!1,!1,i64 0}
!4 = !{!2,!2,i64 0}
@g = global i8 0
define void @src() {
  store i8 1, ptr @g, !tbaa !3
  call void @use(ptr @g), !tbaa !4
  ret void
}
define void @tgt() {
  store i8 1, ptr @g, !tbaa !3
  call void @use(ptr readnone @g), !tbaa !4
  ret void
}
declare void @use(ptr)
