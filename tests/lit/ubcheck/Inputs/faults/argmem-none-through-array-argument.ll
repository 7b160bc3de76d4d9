; expect: not-incorrect
; why: argmem covers only accesses based on pointer arguments, and an aggregate is not one.

define i8 @src([1 x ptr] %s)  {
%p = extractvalue [1 x ptr] %s, 0
%v = load i8, ptr %p
ret i8 %v
}
define i8 @tgt([1 x ptr] %s) memory(read, argmem: none) {
%p = extractvalue [1 x ptr] %s, 0
%v = load i8, ptr %p
ret i8 %v
}
