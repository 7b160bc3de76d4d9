; expect: not-correct
; Only the target tells whether %p is null.

define i1 @src(ptr dereferenceable(1) captures(none) %p) null_pointer_is_valid {
  %r = freeze i1 poison
  ret i1 %r
}
define i1 @tgt(ptr dereferenceable(1) captures(none) %p) null_pointer_is_valid {
  %c = icmp eq ptr %p, null
  ret i1 %c
}
