; expect: not-correct
; Null may be dereferenceable in this space.
define i1 @h(ptr addrspace(1) dereferenceable(1)  %p) {
  %c = icmp eq ptr addrspace(1) %p, null
  ret i1 %c
}
define i1 @k(ptr addrspace(1) dereferenceable(1) captures(none) %p) {
  %c = icmp eq ptr addrspace(1) %p, null
  ret i1 %c
}

define i1 @src(ptr addrspace(1) %p) {
  %r = call i1 @h(ptr addrspace(1) %p)
  ret i1 %r
}
define i1 @tgt(ptr addrspace(1) %p) {
  %r = call i1 @k(ptr addrspace(1) %p)
  ret i1 %r
}
