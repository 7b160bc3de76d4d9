; expect: not-correct
; @pick may return %p, through which the target writes despite readonly.
declare ptr @pick(ptr, ptr) memory(none) nounwind willreturn
@b = global i8 0
define internal void @h1(ptr %p) {
  %r = call ptr @pick(ptr %p, ptr @b)
  store i8 1, ptr %r
  ret void
}
define internal void @h2(ptr readonly %p) {
  %r = call ptr @pick(ptr %p, ptr @b)
  store i8 1, ptr %r
  ret void
}

define void @src() {
  call void @h1(ptr @b)
  ret void
}
define void @tgt() {
  call void @h2(ptr @b)
  ret void
}
