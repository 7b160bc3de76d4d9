; expect: not-correct
; The callee may write @g, which the new load reads through a noalias argument.

define void @src(ptr noalias dereferenceable(4) %p, ptr noundef %f) {
call void %f()
ret void
}
define void @tgt(ptr noalias dereferenceable(4) %p, ptr noundef %f) {
%v = load i8, ptr %p
call void %f()
ret void
}
