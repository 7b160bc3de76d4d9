; expect: not-correct
; noalias: the inner call gets one pointer twice, and callees write through both.
declare void @w(ptr)
define void @src(ptr noalias %p, ptr %q, ptr %r, i1 noundef %c) {
%s = select i1 %c, ptr %p, ptr %r
call void @w(ptr %s)
call void @w(ptr %q)
ret void
}
define void @tgt(ptr noalias %p, ptr %q, ptr %r, i1 noundef %c) {
br i1 %c, label %t, label %e
t:
call void @w(ptr %p)
call void @w(ptr %q)
ret void
e:
call void @tgt(ptr %r, ptr %q, ptr null, i1 true)
ret void
}
