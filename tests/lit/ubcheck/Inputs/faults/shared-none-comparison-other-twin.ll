; expect: not-correct
; The source compares only %q, and the target lets out a comparison of %p.
@g = global ptr null

define i1 @src(ptr captures(none) %p, ptr %q) {
  %c = icmp eq ptr %q, @g
  %r = freeze i1 poison
  ret i1 %r
}
define i1 @tgt(ptr captures(none) %p, ptr %q) {
  %c = icmp eq ptr %p, @g
  %r = freeze i1 %c
  ret i1 %r
}
