; expect: not-correct
; Allocating zero bytes is legal, but the returned pointer may not be unique.

define i1 @src() {
%a = alloca [4 x i8]
%z = alloca i8
%g = getelementptr inbounds i8, ptr %a, i64 2
%c = icmp eq ptr %g, %z
ret i1 %c
}
define i1 @tgt() {
%a = alloca [4 x i8]
%z = alloca i8, i32 0
%g = getelementptr inbounds i8, ptr %a, i64 2
%c = icmp eq ptr %g, %z
ret i1 %c
}
