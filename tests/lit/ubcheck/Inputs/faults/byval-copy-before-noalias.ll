; expect: incorrect
; The caller makes the copy, so the callee's noalias does not bind it.
define internal void @h(ptr byval(i32) %p, ptr noalias %q) {
  store i32 1, ptr %q
  ret void
}
define i32 @src(ptr noundef %p) {
  call void @h(ptr byval(i32) %p, ptr %p)
  ret i32 0
}
define i32 @tgt(ptr noundef %p) {
  store i32 1, ptr %p
  ret i32 5
}
