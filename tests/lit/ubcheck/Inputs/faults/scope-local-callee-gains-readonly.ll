; expect: not-incorrect
; a write would break the scope
!0 = distinct !{!0}
!1 = distinct !{!1,!0}
!2 = !{!1}

define i32 @src() {
  %a = alloca i32
  store i32 1, ptr %a, !alias.scope !2
  call void @use(ptr %a), !noalias !2
  ret i32 0
}
define i32 @tgt() {
  %a = alloca i32
  store i32 1, ptr %a, !alias.scope !2
  call void @use(ptr readonly %a), !noalias !2
  ret i32 0
}
declare void @use(ptr)
