; expect: not-incorrect
; Two functions without unnamed_addr cannot have one address.
define i8 @a() {
ret i8 1
}
define i8 @b() {
ret i8 2
}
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
