; expect: not-correct
; @k tells whether %p is 42.
define i1 @h(ptr nonnull %p) {
  %g = getelementptr i8, ptr %p, i64 -42
  %c = icmp eq ptr %g, null
  ret i1 %c
}
define i1 @k(ptr nonnull captures(none) %p) {
  %g = getelementptr i8, ptr %p, i64 -42
  %c = icmp eq ptr %g, null
  ret i1 %c
}

define i1 @src(ptr  %p) {
  %r = call i1 @h(ptr %p)
  ret i1 %r
}
define i1 @tgt(ptr  %p) {
  %r = call i1 @k(ptr %p)
  ret i1 %r
}
