; expect: not-correct
; why: argmem covers only accesses based on pointer arguments, and an aggregate is not one.

define i8 @src({ptr, i8} %s)  {
%p = extractvalue {ptr, i8} %s, 0
%v = load i8, ptr %p
ret i8 %v
}
define i8 @tgt({ptr, i8} %s) memory(argmem: read) {
%p = extractvalue {ptr, i8} %s, 0
%v = load i8, ptr %p
ret i8 %v
}
