; expect: not-correct
; another thread may store atomically; the plain load races and is undef

define i32 @src(ptr %p) {
  store atomic i32 1, ptr %p monotonic, align 4
  ret i32 1
}
define i32 @tgt(ptr %p) {
  store atomic i32 1, ptr %p monotonic, align 4
  %b = load i32, ptr %p
  ret i32 %b
}
