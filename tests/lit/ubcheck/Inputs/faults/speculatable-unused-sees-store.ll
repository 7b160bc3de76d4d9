; expect: correct
; The call has no effect, and its result is not used.
declare i32 @f(ptr) speculatable memory(argmem: read) nounwind willreturn
define void @src(ptr noundef %p) {
  store i32 1, ptr %p
  %r = call i32 @f(ptr %p)
  store i32 2, ptr %p
  ret void
}
define void @tgt(ptr noundef %p) {
  %r = call i32 @f(ptr %p)
  store i32 2, ptr %p
  ret void
}
