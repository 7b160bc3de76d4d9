; expect: not-correct
; %p may point to a freed object at address 0, for which inbounds still holds.

define noundef ptr addrspace(1) @src(ptr addrspace(1) noundef %p) {
  %c = icmp eq ptr addrspace(1) %p, null
  br i1 %c, label %z, label %o
o:
  ret ptr addrspace(1) %p
z:
  %e = getelementptr inbounds i8, ptr addrspace(1) %p, i64 4
  ret ptr addrspace(1) %e
}
define noundef ptr addrspace(1) @tgt(ptr addrspace(1) noundef %p) {
  %c = icmp eq ptr addrspace(1) %p, null
  br i1 %c, label %z, label %o
o:
  ret ptr addrspace(1) %p
z:
  %e = getelementptr inbounds i8, ptr addrspace(1) %p, i64 4
  %v = load i8, ptr addrspace(1) %p
  ret ptr addrspace(1) %e
}
