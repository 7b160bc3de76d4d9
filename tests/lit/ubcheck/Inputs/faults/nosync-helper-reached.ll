; expect: not-correct
; nosync helper reached
define void @h(i1 %c) nosync {
br i1 %c, label %a, label %b
a:
fence seq_cst
ret void
b:
ret void
}
define void @src() {
fence seq_cst
call void @h(i1 0)
ret void
}
define void @tgt() {
call void @h(i1 1)

ret void
}
