; expect: not-incorrect
; The source breaks its scopes.
!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = !{!1}
define i32 @h(ptr byval(i32) align 4 %p) {
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @src(ptr %p) {
  store i32 1, ptr %p, !alias.scope !2
  %r = tail call i32 @h(ptr byval(i32) align 4 %p), !noalias !2
  ret i32 %r
}
define i32 @tgt(ptr %p) {
  %v = load i32, ptr %p
  store i32 1, ptr %p
  ret i32 %v
}
