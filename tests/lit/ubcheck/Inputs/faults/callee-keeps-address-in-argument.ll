; expect: not-correct
; @note may write the address to *%q.
declare void @note(ptr captures(address), ptr captures(none)) nounwind willreturn memory(argmem: write)
define i64 @src(ptr %p, ptr %q) {
  call void @note(ptr %p, ptr %q)
  %v = load i64, ptr %q
  ret i64 %v
}
define i64 @tgt(ptr captures(none) %p, ptr %q) {
  call void @note(ptr %p, ptr %q)
  %v = load i64, ptr %q
  ret i64 %v
}
