; expect: not-correct
; another thread may store atomically; the plain load races, is undef, and breaks !noundef

define void @src(ptr %p) {
  store atomic i32 1, ptr %p monotonic, align 4
  ret void
}
define void @tgt(ptr %p) {
  store atomic i32 1, ptr %p monotonic, align 4
  %b = load i32, ptr %p, !noundef !{}
  ret void
}
