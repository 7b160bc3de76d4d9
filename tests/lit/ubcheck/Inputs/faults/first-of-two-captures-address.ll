; expect: not-correct
; @pick may return %p, whose provenance the helper then returns.
declare ptr @pick(ptr, ptr) memory(none) nounwind willreturn
define internal ptr @h1(ptr %p, ptr %q) {
  %r = call ptr @pick(ptr %p, ptr %q)
  ret ptr %r
}
define internal ptr @h2(ptr captures(address) %p, ptr %q) {
  %r = call ptr @pick(ptr %p, ptr %q)
  ret ptr %r
}

define void @src(ptr noundef %x) {
  %v = call ptr @h1(ptr %x, ptr %x)
  store i8 1, ptr %v
  ret void
}
define void @tgt(ptr noundef %x) {
  %v = call ptr @h2(ptr %x, ptr %x)
  store i8 1, ptr %v
  ret void
}
