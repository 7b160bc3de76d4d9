; expect: not-incorrect
; Two constants without unnamed_addr cannot have one address.
@a = constant i32 1, align 4
@b = constant i32 2, align 4
define i1 @src(i64 noundef %x) {
%p = getelementptr i8, ptr @a, i64 %x
%q = getelementptr i8, ptr @b, i64 %x
%c = icmp eq ptr %p, null
%d = icmp eq ptr %q, null
%r = and i1 %c, %d
ret i1 %r
}
define i1 @tgt(i64 noundef %x) {
ret i1 false
}
