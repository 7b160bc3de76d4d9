; expect: not-correct
; noalias: if %q is %p and the callee writes it, only the target accesses it through a pointer not based on %p.
declare void @f(ptr)
define i8 @src(ptr noalias %p, ptr dereferenceable(1) %q, i1 noundef %c) {
br i1 %c, label %t, label %e
t:
%v = load i8, ptr %q
ret i8 %v
e:
call void @f(ptr %p)
ret i8 0
}
define i8 @tgt(ptr noalias %p, ptr dereferenceable(1) %q, i1 noundef %c) {
%v = load i8, ptr %q
br i1 %c, label %t, label %e
t:
ret i8 %v
e:
call void @f(ptr %p)
ret i8 0
}
