; expect: not-correct
; why: Where null is a valid address a dereferenceable pointer may be null, so the test captures whether it is.

define i1 @src(ptr  dereferenceable(4) %p) null_pointer_is_valid {
%c = icmp eq ptr %p, null
ret i1 %c
}
define i1 @tgt(ptr captures(none) dereferenceable(4) %p) null_pointer_is_valid {
%c = icmp eq ptr %p, null
ret i1 %c
}
