; expect: not-correct
; If the result is the operand, the target changes the memory of its caller; if it is the copy, that is gone.

define void @src(ptr %p, ptr %f) {
  %r = call ptr %f(ptr byval(i32) returned %p) nofree nosync
  ret void
}
define void @tgt(ptr %p, ptr %f) {
  %r = call ptr %f(ptr byval(i32) returned %p) nofree nosync
  store i32 0, ptr %r
  ret void
}
