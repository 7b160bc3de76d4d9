; expect: incorrect
; In space 1 a loaded pointer may be null.
define i1 @src(ptr addrspace(1) %p, ptr %q) {
  %v = load i8, ptr addrspace(1) %p
  %z = extractvalue {ptr addrspace(1)} zeroinitializer, 0
  %c = icmp eq ptr addrspace(1) %p, %z
  ret i1 %c
}
define i1 @tgt(ptr addrspace(1) %p, ptr %q) {
  %v = load i8, ptr addrspace(1) %p
  %z = extractvalue {ptr addrspace(1)} zeroinitializer, 0
  %c = icmp eq ptr addrspace(1) %p, %z
  ret i1 false
}
