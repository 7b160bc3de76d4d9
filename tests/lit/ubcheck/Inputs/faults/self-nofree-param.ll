; expect: not-correct
; nofree: the inner call frees its nofree argument.
declare void @free(ptr)
define void @src(ptr nofree %p, ptr %q, i1 noundef %c) {
%s = select i1 %c, ptr %p, ptr %q
call void @free(ptr %s)
ret void
}
define void @tgt(ptr nofree %p, ptr %q, i1 noundef %c) {
br i1 %c, label %t, label %e
t:
call void @free(ptr %p)
ret void
e:
call void @tgt(ptr %q, ptr null, i1 true)
ret void
}
