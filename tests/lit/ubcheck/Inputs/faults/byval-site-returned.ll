; expect: not-correct
; If the result is the operand, the target changes the memory of its caller; if it is the copy, that is gone.
declare ptr @g(ptr byval(i32)) nofree nosync
define void @src(ptr %p) {
  %r = call ptr @g(ptr byval(i32) returned %p)
  ret void
}
define void @tgt(ptr %p) {
  %r = call ptr @g(ptr byval(i32) returned %p)
  store i32 0, ptr %r
  ret void
}
