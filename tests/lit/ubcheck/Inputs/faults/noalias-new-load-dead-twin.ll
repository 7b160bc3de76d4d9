; expect: not-correct
; noalias: if %q is %p and the callee writes it, only the target accesses it through a pointer not based on %p.
declare void @f(ptr)
@k = constant i8 0
define void @src(ptr noalias %p, ptr dereferenceable(1) %q) {
%d = load i8, ptr @k
call void @f(ptr %p)
ret void
}
define void @tgt(ptr noalias %p, ptr dereferenceable(1) %q) {
%v = load i8, ptr %q
call void @f(ptr %p)
ret void
}
