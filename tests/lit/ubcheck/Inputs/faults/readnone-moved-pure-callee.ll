; expect: not-correct
; The pure callee may read a constant through %p.
declare i64 @pure(ptr) memory(none) nounwind willreturn

define i64 @src(ptr %p, ptr readnone %q) {
  %v = call i64 @pure(ptr %p)
  ret i64 %v
}
define i64 @tgt(ptr readnone %p, ptr %q) {
  %v = call i64 @pure(ptr %p)
  ret i64 %v
}
