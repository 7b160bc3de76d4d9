; expect: not-incorrect
; Two globals are distinct allocated objects, and cannot have one address.
@a = global i32 0, align 4
@b = global i32 0, align 4
define ptr @src(i64 noundef %x) {
%p = getelementptr i8, ptr @a, i64 %x
%q = getelementptr i8, ptr @b, i64 %x
%c = icmp eq ptr %p, null
%r = select i1 %c, ptr %q, ptr @a
ret ptr %r
}
define nonnull ptr @tgt(i64 noundef %x) {
%p = getelementptr i8, ptr @a, i64 %x
%q = getelementptr i8, ptr @b, i64 %x
%c = icmp eq ptr %p, null
%r = select i1 %c, ptr %q, ptr @a
ret ptr %r
}
