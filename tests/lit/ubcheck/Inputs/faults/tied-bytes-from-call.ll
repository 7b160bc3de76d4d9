; expect: not-correct
; If %v is undef the source stores an i16 with equal bytes, and the target any two bytes.
declare i8 @f()
define void @src(ptr %p, ptr %q) {
%v = call i8 @f()
%z = zext i8 %v to i16
%w = mul i16 %z, 257
store i16 %w, ptr %q, align 1
ret void
}
define void @tgt(ptr %p, ptr %q) {
%v = call i8 @f()
store i8 %v, ptr %q
%r = getelementptr i8, ptr %q, i64 1
store i8 %v, ptr %r
ret void
}
