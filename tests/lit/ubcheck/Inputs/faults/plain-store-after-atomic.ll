; expect: not-correct
; plain store after atomic

define void @src(ptr %p) {
store atomic i8 1, ptr %p monotonic, align 1
ret void
}
define void @tgt(ptr %p) {
store atomic i8 1, ptr %p monotonic, align 1
store i8 1, ptr %p
ret void
}
