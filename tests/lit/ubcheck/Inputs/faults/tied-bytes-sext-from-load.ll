; expect: not-correct
; If %v is undef the source stores a sign-extended byte, and the target uses %v twice.

define void @src(ptr %p, ptr %q) {
%v = load i8, ptr %p
%w = sext i8 %v to i16
store i16 %w, ptr %q, align 1
ret void
}
define void @tgt(ptr %p, ptr %q) {
%v = load i8, ptr %p
store i8 %v, ptr %q
%s = ashr i8 %v, 7
%r = getelementptr i8, ptr %q, i64 1
store i8 %s, ptr %r
ret void
}
