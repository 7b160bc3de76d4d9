; expect: not-correct
; With some bits of %x undef, the source stores two equal bytes and the target need not.

define void @src(i8 %x, ptr %q) {
%v = and i8 %x, 1
%z = zext i8 %v to i16
%w = mul i16 %z, 257
store i16 %w, ptr %q, align 1
ret void
}
define void @tgt(i8 %x, ptr %q) {
%v = and i8 %x, 1
store i8 %v, ptr %q
%r = getelementptr i8, ptr %q, i64 1
store i8 %v, ptr %r
ret void
}
