; expect: not-correct
; plain store between mono

define void @src(ptr %p) {
store atomic i8 1, ptr %p monotonic, align 1
store atomic i8 2, ptr %p monotonic, align 1
ret void
}
define void @tgt(ptr %p) {
store atomic i8 1, ptr %p monotonic, align 1
store i8 9, ptr %p
store atomic i8 2, ptr %p monotonic, align 1
ret void
}
