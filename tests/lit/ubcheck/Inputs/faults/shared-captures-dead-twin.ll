; expect: not-correct
; the target returns the address of a captures(none) pointer

define i64 @src(ptr captures(none) %p, ptr %q) {
%d = ptrtoint ptr %q to i64
ret i64 poison
}
define i64 @tgt(ptr captures(none) %p, ptr %q) {
%d = ptrtoint ptr %p to i64
ret i64 %d
}
