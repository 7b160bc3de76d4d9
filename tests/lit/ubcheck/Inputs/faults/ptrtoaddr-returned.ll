; expect: not-correct
; ptrtoaddr returned

define i64 @src(ptr %p) {
%j = ptrtoint ptr %p to i64
%i = ptrtoaddr ptr %p to i64
ret i64 %j
}
define i64 @tgt(ptr %p) {
%j = ptrtoint ptr %p to i64
%i = ptrtoaddr ptr %p to i64
ret i64 %i
}
