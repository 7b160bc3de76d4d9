; expect: not-incorrect
; any access would break the scope
!0 = distinct !{!0}
!1 = distinct !{!1,!0}
!2 = !{!1}
@g = global i8 0
define void @src() {
  store i8 1, ptr @g, !alias.scope !2
  call void @use(ptr @g), !noalias !2
  ret void
}
define void @tgt() {
  store i8 1, ptr @g, !alias.scope !2
  call void @use(ptr readnone @g), !noalias !2
  ret void
}
declare void @use(ptr)
