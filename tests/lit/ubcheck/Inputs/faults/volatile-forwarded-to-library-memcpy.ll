; expect: not-correct
; A volatile operation may modify the memory at its address.
@g = global i8 0
@h = global i8 0
declare ptr @memcpy(ptr, ptr, i64)
define void @src() {
store volatile i8 1, ptr @g
%v = call ptr @memcpy(ptr @h, ptr @g, i64 1)
ret void
}
define void @tgt() {
store volatile i8 1, ptr @g
store i8 1, ptr @h
ret void
}
