; expect: not-correct
; If the result is the operand, the target changes the memory of its caller; if it is the copy, that is gone.
declare ptr @g(ptr byval(i32) returned) memory(argmem: read) nounwind willreturn
define i32 @src(ptr %p) {
  %r = call ptr @g(ptr byval(i32) %p)
  ret i32 7
}
define i32 @tgt(ptr %p) {
  %r = call ptr @g(ptr byval(i32) %p)
  store i32 7, ptr %r
  %v = load i32, ptr %r
  ret i32 %v
}
