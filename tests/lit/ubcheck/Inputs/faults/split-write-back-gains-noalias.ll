; expect: not-correct
; The store through %p meets the load through %q.
define void @h(ptr writable %p) {
  ret void
}

define i32 @src(ptr %p, ptr %q) {
  call void @h(ptr dereferenceable(4) %p)
  %v = load i32, ptr %q
  ret i32 %v
}
define i32 @tgt(ptr noalias %p, ptr %q) {
  call void @h(ptr dereferenceable(4) %p)
  %v = load i32, ptr %q
  ret i32 %v
}
