; expect: not-correct
; noalias: if %q is %p and the callee writes it, only the target accesses it through a pointer not based on %p.
declare void @f(ptr)
define void @src(ptr noalias %p, ptr dereferenceable(1) %q) {
call void @f(ptr %p)
ret void
}
define void @tgt(ptr noalias %p, ptr dereferenceable(1) %q) {
%v = call <1 x i8> @llvm.masked.load.v1i8.p0(ptr %q, <1 x i1> <i1 true>, <1 x i8> zeroinitializer)
call void @f(ptr %p)
ret void
}
