; expect: not-incorrect
; Two live objects cannot hold one address.
@s = external global i32, !absolute_symbol !0
!0 = !{i64 4096, i64 8192}
define i8 @src(ptr noundef %p) {
%c = icmp eq ptr %p, @s
call void @llvm.assume(i1 %c)
store i8 1, ptr %p
store i8 2, ptr @s
%v = load i8, ptr %p
ret i8 %v
}
define i8 @tgt(ptr noundef %p) {
store i8 1, ptr %p
store i8 2, ptr @s
ret i8 2
}
