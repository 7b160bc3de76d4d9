; expect: not-correct
; With 64-bit pointers, this is not the library's strnlen.
declare i32 @strnlen(ptr, i32)
define void @src(ptr noundef %p) {
  %r = call i32 @strnlen(ptr %p, i32 4)
  ret void
}
define void @tgt(ptr noundef %p) {
  %r = call i32 @strnlen(ptr %p, i32 4) nounwind
  ret void
}
