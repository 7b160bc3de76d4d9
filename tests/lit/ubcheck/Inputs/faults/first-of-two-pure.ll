; expect: not-correct
; @pick may return its first operand, and the target then writes through readonly.
declare ptr @pick(ptr, ptr) memory(none) nounwind willreturn
define internal void @h1(ptr  %p, ptr %q) {
  %r = call ptr @pick(ptr %p, ptr %q)
  store i8 1, ptr %r
  ret void
}
define internal void @h2(ptr readonly %p, ptr %q) {
  %r = call ptr @pick(ptr %p, ptr %q)
  store i8 1, ptr %r
  ret void
}

define void @src(ptr noundef %x) {
  %y = getelementptr i8, ptr %x, i64 8
  call void @h1(ptr %x, ptr %y)
  ret void
}
define void @tgt(ptr noundef %x) {
  %y = getelementptr i8, ptr %x, i64 8
  call void @h2(ptr %x, ptr %y)
  ret void
}
