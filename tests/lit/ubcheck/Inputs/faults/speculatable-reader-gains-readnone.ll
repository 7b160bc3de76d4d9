; expect: not-correct
; The callee may read through its operand.
declare i32 @f(ptr) speculatable memory(argmem: read) nounwind willreturn
define i32 @src(ptr noundef %p) {
  %r = call i32 @f(ptr %p)
  ret i32 %r
}
define i32 @tgt(ptr noundef readnone %p) {
  %r = call i32 @f(ptr %p)
  ret i32 %r
}
