; expect: not-correct
; The copy is gone after the call.
declare ptr @g(ptr byval(i32) returned) nofree nosync
define i32 @src(ptr %p) {
  %r = call ptr @g(ptr byval(i32) %p)
  ret i32 0
}
define i32 @tgt(ptr %p) {
  %r = call ptr @g(ptr byval(i32) %p)
  %v = load i8, ptr %r
  ret i32 0
}
