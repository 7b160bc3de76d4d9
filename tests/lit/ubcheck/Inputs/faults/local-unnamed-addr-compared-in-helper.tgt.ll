; expect: incorrect
; The module compares the addresses, so they are significant in it.
@a = internal local_unnamed_addr constant i8 1
@b = internal local_unnamed_addr constant i8 1
define internal i1 @same(ptr %p, ptr %q) {
%c = icmp eq ptr %p, %q
ret i1 %c
}
define i1 @f() {
%c = call i1 @same(ptr @a, ptr @b)
ret i1 %c
}
