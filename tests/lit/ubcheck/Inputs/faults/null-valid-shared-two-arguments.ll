; expect: not-correct
; The callee gets %p for the equal %q, and may free it.

define void @src(ptr nofree dereferenceable(1) %p, ptr dereferenceable(1) %q) null_pointer_is_valid {
  %c = icmp eq ptr %p, null
  call void @llvm.assume(i1 %c)
  %d = icmp eq ptr %q, null
  call void @llvm.assume(i1 %d)
  call void @use(ptr %q)
  ret void
}
define void @tgt(ptr nofree dereferenceable(1) %p, ptr dereferenceable(1) %q) null_pointer_is_valid {
  %c = icmp eq ptr %p, null
  call void @llvm.assume(i1 %c)
  %d = icmp eq ptr %q, null
  call void @llvm.assume(i1 %d)
  call void @use(ptr %p)
  ret void
}
declare void @use(ptr)
