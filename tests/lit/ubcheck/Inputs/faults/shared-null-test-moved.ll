; expect: not-correct
; Only the target tells whether %p is 42.

define i1 @src(ptr noundef captures(address_is_null) %p) {
  %r = freeze i1 poison
  ret i1 %r
}
define i1 @tgt(ptr noundef captures(address_is_null) %p) {
  %g = getelementptr i8, ptr %p, i64 -42
  %c = icmp eq ptr %g, null
  ret i1 %c
}
