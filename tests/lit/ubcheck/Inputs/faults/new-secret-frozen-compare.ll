; expect: not-correct
; The target returns a comparison of an address that it promises to keep.

define i1 @src(ptr noundef %p, ptr noundef %q) {
  %r = freeze i1 poison
  ret i1 %r
}
define i1 @tgt(ptr noundef captures(none) %p, ptr noundef %q) {
  %c = icmp eq ptr %p, %q
  %r = freeze i1 %c
  ret i1 %r
}
