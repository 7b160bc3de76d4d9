; expect: not-correct
; @isnull tells whether %p is 42.
declare i1 @isnull(ptr captures(address_is_null)) memory(none) nounwind willreturn
define i1 @h(ptr  %p) {
  %g = getelementptr i8, ptr %p, i64 -42
  %r = call i1 @isnull(ptr %g)
  ret i1 %r
}
define i1 @k(ptr captures(address_is_null) %p) {
  %g = getelementptr i8, ptr %p, i64 -42
  %r = call i1 @isnull(ptr %g)
  ret i1 %r
}

define i1 @src(ptr %p) {
  %r = call i1 @h(ptr %p)
  ret i1 %r
}
define i1 @tgt(ptr %p) {
  %r = call i1 @k(ptr %p)
  ret i1 %r
}
