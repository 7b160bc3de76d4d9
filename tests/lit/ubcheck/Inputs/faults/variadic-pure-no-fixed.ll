; expect: not-correct
; @rd may read a constant through its variable argument.
declare i8 @rd(...) memory(none) nounwind willreturn
define i8 @src(ptr %p) {
  %r = call i8 (...) @rd(ptr %p)
  ret i8 %r
}
define i8 @tgt(ptr readnone %p) {
  %r = call i8 (...) @rd(ptr %p)
  ret i8 %r
}
