; expect: not-correct
; why: The target frees the argument that is marked nofree.
declare void @free(ptr)
define void @src(ptr nofree dereferenceable(4) %p, ptr dereferenceable(4) %q) {
%c = icmp eq ptr %p, %q
call void @llvm.assume(i1 %c)
call void @free(ptr %q)
ret void
}
define void @tgt(ptr nofree dereferenceable(4) %p, ptr dereferenceable(4) %q) {
%c = icmp eq ptr %p, %q
call void @llvm.assume(i1 %c)
call void @free(ptr %p)
ret void
}
