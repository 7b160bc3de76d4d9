; expect: not-correct
; A volatile operation may modify the memory at its address.
@g = global i8 0
declare i64 @strnlen(ptr, i64)
define i64 @src() {
store volatile i8 1, ptr @g
%v = call i64 @strnlen(ptr @g, i64 1)
ret i64 %v
}
define i64 @tgt() {
store volatile i8 1, ptr @g
ret i64 1
}
