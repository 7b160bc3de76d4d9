; expect: not-correct
; why: Where null is a valid address a dereferenceable pointer may be null, so the test captures whether it is.

define i1 @src(ptr addrspace(1)  dereferenceable(4) %p) {
%c = icmp eq ptr addrspace(1) %p, null
ret i1 %c
}
define i1 @tgt(ptr addrspace(1) captures(none) dereferenceable(4) %p) {
%c = icmp eq ptr addrspace(1) %p, null
ret i1 %c
}
