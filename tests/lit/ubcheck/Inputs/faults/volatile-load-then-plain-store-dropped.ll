; expect: not-correct
; A volatile operation may modify the memory at its address.
@g = global i32 0
define void @src() {
store i32 1, ptr @g
%v = load volatile i32, ptr @g
store i32 1, ptr @g
ret void
}
define void @tgt() {
store i32 1, ptr @g
%v = load volatile i32, ptr @g
ret void
}
