; expect: not-correct
; The call stores back what the load reads.
!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = !{!1}
define void @h(ptr writable %p) {
  ret void
}

define i8 @src(ptr %p) {
  call void @h(ptr dereferenceable(4) %p)
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt(ptr %p) {
  call void @h(ptr dereferenceable(4) %p), !noalias !2
  %v = load i8, ptr %p, !alias.scope !2
  ret i8 %v
}
