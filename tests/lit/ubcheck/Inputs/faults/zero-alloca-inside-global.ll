; expect: not-correct
; Allocating zero bytes is legal, but the returned pointer may not be unique.
@g = global [4 x i8] zeroinitializer
define i1 @src() {
ret i1 false
}
define i1 @tgt() {
%z = alloca {}
%c = icmp eq ptr getelementptr (i8, ptr @g, i64 1), %z
ret i1 %c
}
