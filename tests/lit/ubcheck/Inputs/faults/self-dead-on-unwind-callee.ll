; expect: not-correct
; The inner call puts %q under dead_on_unwind, which the unknown callee need not keep for %q.
declare void @w(ptr)
define void @src(ptr dead_on_unwind %p, ptr %q, i1 noundef %c) {
%s = select i1 %c, ptr %p, ptr %q
call void @w(ptr %s)
ret void
}
define void @tgt(ptr dead_on_unwind %p, ptr %q, i1 noundef %c) {
br i1 %c, label %t, label %e
t:
call void @w(ptr %p)
ret void
e:
call void @tgt(ptr %q, ptr null, i1 true)
ret void
}
