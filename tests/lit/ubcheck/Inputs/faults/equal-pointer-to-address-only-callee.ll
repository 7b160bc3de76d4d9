; expect: not-incorrect
; why: The callee sees only the address of a readnone operand whose provenance it does not capture, and the addresses are equal.
declare i8 @f(ptr readnone captures(address))
define i8 @src(ptr noundef %p, ptr noundef %q) {
%c = icmp eq ptr %p, %q
br i1 %c, label %t, label %n
n:
ret i8 0
t:
%r = call i8 @f(ptr %p)
ret i8 %r
}
define i8 @tgt(ptr noundef %p, ptr noundef %q) {
%c = icmp eq ptr %p, %q
br i1 %c, label %t, label %n
n:
ret i8 0
t:
%r = call i8 @f(ptr %q)
ret i8 %r
}
