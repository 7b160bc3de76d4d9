; expect: not-incorrect
; Unreachable code does not matter.

define i8 @src(i64 %x) {
%p = inttoptr i64 %x to ptr
%v = load i8, ptr %p
ret i8 %v
dead:
%z = getelementptr i8, ptr %z, i64 1
store  i8 0, ptr %z
br label %dead
}
define i8 @tgt(i64 %x) {
%p = inttoptr i64 %x to ptr
%v = load i8, ptr %p
ret i8 %v
}
