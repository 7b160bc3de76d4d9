; expect: not-incorrect
; v xor v is 0 in the source; the target returns 0, and its dead load may race.
define internal i32 @id(i32 %x) {
ret i32 %x
}
@d = internal global i32 0
define i32 @src(ptr noundef %p) {
%v = load atomic i32, ptr %p unordered, align 4
%w = call i32 @id(i32 %v)
%r = xor i32 %v, %w
ret i32 %r
}
define i32 @tgt(ptr noundef %p) {
%v = load i32, ptr %p, align 4
%w = call i32 @id(i32 %v)
ret i32 0
}
