; expect: not-correct
; A volatile operation may modify the memory at its address.
@g = global i32 0
define i32 @src() {
%a = load i32, ptr @g
%v = load volatile i32, ptr @g
%b = load i32, ptr @g
%r = sub i32 %a, %b
ret i32 %r
}
define i32 @tgt() {
%a = load i32, ptr @g
%v = load volatile i32, ptr @g
%b = load i32, ptr @g
ret i32 0
}
