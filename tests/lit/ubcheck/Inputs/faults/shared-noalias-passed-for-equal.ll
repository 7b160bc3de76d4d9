; expect: not-correct
; why: The callee accesses through the noalias %p a byte that is then written through %q, which is undefined.
target datalayout = "p:32:32"
declare void @f(ptr captures(none)) nofree nosync
define void @src(ptr noalias dereferenceable(1) %p, ptr dereferenceable(1) %q) {
%c = icmp eq ptr %p, %q
call void @llvm.assume(i1 %c)
call void @f(ptr %q)
store i8 1, ptr %q
ret void
}
define void @tgt(ptr noalias dereferenceable(1) %p, ptr dereferenceable(1) %q) {
%c = icmp eq ptr %p, %q
call void @llvm.assume(i1 %c)
call void @f(ptr %p)
store i8 1, ptr %q
ret void
}
