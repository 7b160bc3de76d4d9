; expect: not-correct
; The copy is gone after the call.
declare ptr @g(ptr byval(i32) returned) nofree nosync
define void @src(ptr %p) {
  %r = call ptr @g(ptr byval(i32) %p)
  ret void
}
define void @tgt(ptr %p) {
  %r = call ptr @g(ptr byval(i32) %p)
  store i32 0, ptr %r
  ret void
}
