; expect: not-correct
; The callee gets %p for null, and may free it.
declare void @u(ptr addrspace(1))

define void @src(ptr addrspace(1) nofree dereferenceable(1) %p) {
  %c = icmp eq ptr addrspace(1) %p, null
  call void @llvm.assume(i1 %c)
  call void @u(ptr addrspace(1) null)
  ret void
}
define void @tgt(ptr addrspace(1) nofree dereferenceable(1) %p) {
  %c = icmp eq ptr addrspace(1) %p, null
  call void @llvm.assume(i1 %c)
  call void @u(ptr addrspace(1) %p)
  ret void
}
