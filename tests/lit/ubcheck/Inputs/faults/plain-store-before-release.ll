; expect: not-correct
; plain store before release

define void @src(ptr %p) {
store atomic i8 1, ptr %p seq_cst, align 1
ret void
}
define void @tgt(ptr %p) {
store i8 5, ptr %p
store atomic i8 1, ptr %p seq_cst, align 1
ret void
}
