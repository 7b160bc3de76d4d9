; expect: not-correct
; The source copies one byte; two i1 stores may leave different bits.
declare ptr @memcpy(ptr, ptr, i64)
define void @src(ptr %p) {
%q = getelementptr i8, ptr %p, i64 1
store i1 true, ptr %q
store i1 true, ptr %p
%m = call ptr @memcpy(ptr %q, ptr %p, i64 1)
ret void
}
define void @tgt(ptr %p) {
%q = getelementptr i8, ptr %p, i64 1
store i1 true, ptr %q
store i1 true, ptr %p
ret void
}
