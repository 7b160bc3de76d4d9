; expect: not-correct
; nofree param swapped
declare void @free(ptr)
define void @h(ptr nofree %a, ptr %b, i1 %c) {
%s = select i1 %c, ptr %a, ptr %b
call void @free(ptr %s)
ret void
}
define void @src(ptr %p) {
call void @h(ptr null, ptr %p, i1 0)
ret void
}
define void @tgt(ptr %p) {
call void @h(ptr %p, ptr null, i1 1)
ret void
}
