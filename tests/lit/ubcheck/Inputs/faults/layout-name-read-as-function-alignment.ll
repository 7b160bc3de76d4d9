; expect: not-correct
; The layout has no F item, so a function address has no known alignment.
target datalayout = "p1(FP64):64:64"
declare void @u()
define i64 @src() {
%a = ptrtoint ptr @u to i64
%b = and i64 %a, 7
ret i64 %b
}
define i64 @tgt() {
ret i64 0
}
