; expect: not-correct
; A lane tells whether %p is 42.
define i1 @h(ptr  %p) {
  %g = getelementptr i8, ptr %p, <2 x i64> <i64 0, i64 -42>
  %c = icmp eq <2 x ptr> %g, zeroinitializer
  %e = extractelement <2 x i1> %c, i32 1
  ret i1 %e
}
define i1 @k(ptr captures(address_is_null) %p) {
  %g = getelementptr i8, ptr %p, <2 x i64> <i64 0, i64 -42>
  %c = icmp eq <2 x ptr> %g, zeroinitializer
  %e = extractelement <2 x i1> %c, i32 1
  ret i1 %e
}

define i1 @src(ptr  %p) {
  %r = call i1 @h(ptr %p)
  ret i1 %r
}
define i1 @tgt(ptr  %p) {
  %r = call i1 @k(ptr %p)
  ret i1 %r
}
