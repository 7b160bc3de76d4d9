; expect: not-correct
; The call stores eight bytes back, and byte 6 is then read through another pointer.
define void @h(ptr writable dereferenceable(4) %p) {
  ret void
}
define void @k(ptr %p, ptr %q) {
  call void @h(ptr dereferenceable(8) %p)
  %e = getelementptr i8, ptr %q, i64 6
  %v = load i8, ptr %e
  ret void
}

define i8 @src(ptr %p) {
  call void @k(ptr %p, ptr %p)
  ret i8 0
}
define i8 @tgt(ptr %p) {
  call void @k(ptr noalias %p, ptr %p)
  ret i8 0
}
