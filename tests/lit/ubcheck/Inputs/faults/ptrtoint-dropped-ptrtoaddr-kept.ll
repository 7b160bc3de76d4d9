; expect: not-correct
; ptrtoint dropped ptrtoaddr kept

define i8 @src() {
%a = alloca i8
store i8 1, ptr %a
%j = ptrtoint ptr %a to i64
%i = ptrtoaddr ptr %a to i64
%r = inttoptr i64 %j to ptr
%v = load i8, ptr %r
ret i8 %v
}
define i8 @tgt() {
%a = alloca i8
store i8 1, ptr %a
%i = ptrtoaddr ptr %a to i64
%r = inttoptr i64 %i to ptr
%v = load i8, ptr %r
ret i8 %v
}
