; expect: not-correct
; the target returns bits of a captures(none) pointer

define i64 @src(ptr captures(none) %p) {
ret i64 poison
}
define i64 @tgt(ptr captures(none) %p) {
%a = alloca ptr
store ptr %p, ptr %a
%d = load i64, ptr %a
ret i64 %d
}
