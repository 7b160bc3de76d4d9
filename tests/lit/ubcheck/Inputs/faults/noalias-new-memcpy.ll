; expect: not-correct
; noalias: if %q is %p and the callee writes it, only the target accesses it through a pointer not based on %p.
declare void @f(ptr)
define void @src(ptr noalias %p, ptr dereferenceable(1) %q) {
call void @f(ptr %p)
ret void
}
define void @tgt(ptr noalias %p, ptr dereferenceable(1) %q) {
%a = alloca i8
call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %q, i64 1, i1 false)
call void @f(ptr %p)
ret void
}
