; expect: not-correct
; The pure callee may call @h again.
declare i64 @pure(ptr) memory(none) nounwind willreturn
define i64 @h(ptr %p) {
  %v = call i64 @pure(ptr %p)
  ret i64 %v
}

define i64 @src(ptr %p) {
  %r = call i64 @h(ptr %p)
  ret i64 %r
}
define i64 @tgt(ptr %p) {
  %r = call i64 @h(ptr %p) norecurse
  ret i64 %r
}
