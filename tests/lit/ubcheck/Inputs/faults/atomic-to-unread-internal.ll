; expect: not-incorrect
; Nothing reads @d, so the loaded value does not matter, and a racy load only gives undef.
@d = internal global i32 0
define void @src(ptr noundef %p) {
%v = load atomic i32, ptr %p unordered, align 4
store i32 %v, ptr @d
ret void
}
define void @tgt(ptr noundef %p) {
%v = load i32, ptr %p, align 4
store i32 %v, ptr @d
ret void
}
