; expect: not-correct
; A volatile operation may modify the memory at its address.
@g = global i32 0
define i32 @src() {
store volatile i32 1, ptr @g
%b = load i32, ptr @g
ret i32 %b
}
define i32 @tgt() {
store volatile i32 1, ptr @g
ret i32 1
}
