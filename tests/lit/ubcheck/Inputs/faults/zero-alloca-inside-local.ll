; expect: not-correct
; Allocating zero bytes is legal, but the returned pointer may not be unique.

define i1 @src() {
ret i1 false
}
define i1 @tgt() {
%a = alloca [4 x i8]
%z = alloca [0 x i8]
%g = getelementptr inbounds i8, ptr %a, i64 1
%c = icmp eq ptr %g, %z
ret i1 %c
}
