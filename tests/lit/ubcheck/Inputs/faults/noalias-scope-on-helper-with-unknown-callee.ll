; expect: not-correct
; why: The unknown function within the helper may write *%p, which the new !noalias rules out.
!0 = !{!0}
!1 = !{!1, !0}
!2 = !{!1}
declare void @k()
define internal void @h() {
call void @k()
ret void
}
define void @src(ptr %p) {
  store i8 1, ptr %p
  call void @h()
  ret void
}
define void @tgt(ptr %p) {
  store i8 1, ptr %p, !alias.scope !2
  call void @h(), !noalias !2
  ret void
}
