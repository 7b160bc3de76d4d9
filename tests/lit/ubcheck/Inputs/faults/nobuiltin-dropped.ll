; expect: not-correct
; the call may now be folded as the library function
declare i32 @atoi(ptr)
define i32 @src(ptr %p) {
  %r = call i32 @atoi(ptr %p) nobuiltin
  ret i32 %r
}
define i32 @tgt(ptr %p) {
  %r = call i32 @atoi(ptr %p)
  ret i32 %r
}
