; expect: not-correct
; noalias: if %q is %p and the callee writes it, only the target accesses it through a pointer not based on %p.
declare void @bzero(ptr, i64)
define void @src(ptr noalias %p, ptr dereferenceable(1) %q) {
call void @bzero(ptr %p, i64 1)
ret void
}
define void @tgt(ptr noalias %p, ptr dereferenceable(1) %q) {
%v = load i8, ptr %q
call void @bzero(ptr %p, i64 1)
ret void
}
