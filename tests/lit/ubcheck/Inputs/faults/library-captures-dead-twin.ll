; expect: not-correct
; memset returns its operand, so captures(none) on it is broken
declare ptr @memset(ptr, i32, i64)
define i64 @src(ptr %p, i1 noundef %c) {
br i1 true, label %a, label %b
b:
%z = call ptr @memset(ptr captures(provenance) %p, i32 0, i64 0)
ret i64 0
a:
%r = call ptr @memset(ptr %p, i32 0, i64 1)
%i = ptrtoint ptr %r to i64
ret i64 %i
}
define i64 @tgt(ptr %p, i1 noundef %c) {
%r = call ptr @memset(ptr captures(provenance) %p, i32 0, i64 1)
%i = ptrtoint ptr %r to i64
ret i64 %i
}
