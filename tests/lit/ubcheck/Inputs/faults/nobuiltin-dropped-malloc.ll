; expect: not-correct
; a user function called malloc becomes the allocator
declare ptr @malloc(i64)
define void @src() {
  %r = call ptr @malloc(i64 4) nobuiltin
  ret void
}
define void @tgt() {
  %r = call ptr @malloc(i64 4)
  ret void
}
