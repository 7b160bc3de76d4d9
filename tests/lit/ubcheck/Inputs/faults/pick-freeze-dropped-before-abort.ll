; expect: not-correct
; br on poison is UB; the source freezes it, and then aborts or calls @u, which may return
declare void @abort() noreturn nounwind
declare void @u() nounwind willreturn
define void @src(i1 %x) {
%c = freeze i1 %x
br i1 %c, label %a, label %b
a:
call void @abort()
unreachable
b:
call void @u()
ret void
}
define void @tgt(i1 %x) {
br i1 %x, label %a, label %b
a:
call void @abort()
unreachable
b:
call void @u()
ret void
}
