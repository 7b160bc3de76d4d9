; expect: not-correct
; The callee may be a ptrtoint.
declare i64 @f(ptr) memory(none) nounwind willreturn
define i64 @src(ptr noundef %p) {
  %r = call i64 @f(ptr %p)
  ret i64 %r
}
define i64 @tgt(ptr noundef captures(address) %p) {
  %r = call i64 @f(ptr %p)
  ret i64 %r
}
