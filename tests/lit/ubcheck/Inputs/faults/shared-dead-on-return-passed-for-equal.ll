; expect: not-correct
; why: What the callee writes through the dead_on_return %p is poison afterwards, but not what it writes through %q.
target datalayout = "p:32:32"
declare void @f(ptr captures(none))
define void @src(ptr dead_on_return dereferenceable(1) %p, ptr dereferenceable(1) %q) {
%c = icmp eq ptr %p, %q
call void @llvm.assume(i1 %c)
call void @f(ptr %q)
ret void
}
define void @tgt(ptr dead_on_return dereferenceable(1) %p, ptr dereferenceable(1) %q) {
%c = icmp eq ptr %p, %q
call void @llvm.assume(i1 %c)
call void @f(ptr %p)
ret void
}
