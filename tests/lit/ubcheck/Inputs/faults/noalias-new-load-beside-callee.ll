; expect: not-correct
; if %q is %p and @f writes it, only the target accesses it through a pointer not based on %p
declare void @f(ptr)
define void @src(ptr noalias %p, ptr dereferenceable(1) %q) {
call void @f(ptr %p)
ret void
}
define void @tgt(ptr noalias %p, ptr dereferenceable(1) %q) {
%v = load i8, ptr %q
call void @f(ptr %p)
ret void
}
