; expect: not-correct
; why: A volatile operation may modify the memory at its address.
@g = global i8 0
define i8 @src() {
store i8 1, ptr @g
%x = load volatile i8, ptr @g
%v = load i8, ptr @g
ret i8 %v
}
define i8 @tgt() {
store i8 1, ptr @g
%x = load volatile i8, ptr @g
ret i8 1
}
