; expect: correct
; The helper breaks its promise, so the source is undefined.
declare noalias ptr @malloc(i64)
define internal void @h(ptr %p) memory(none) {
  store i8 1, ptr %p
  ret void
}
define i8 @src() {
  %p = call ptr @malloc(i64 1)
  store i8 0, ptr %p
  call void @h(ptr %p)
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt() {
  ret i8 0
}
