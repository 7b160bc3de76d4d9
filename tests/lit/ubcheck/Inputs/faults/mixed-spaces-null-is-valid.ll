; expect: not-correct
; why: Null is a valid address outside address space 0.

define i1 @src(ptr addrspace(1) %p, ptr %q) {
  %v = load i8, ptr addrspace(1) %p
  %c = icmp eq ptr addrspace(1) %p, null
  ret i1 %c
}
define i1 @tgt(ptr addrspace(1) %p, ptr %q) {
  ret i1 false
}
