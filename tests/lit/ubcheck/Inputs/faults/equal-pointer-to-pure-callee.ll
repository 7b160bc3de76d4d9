; expect: not-incorrect
; why: A callee that touches no memory and returns an integer sees only the address.
declare i8 @f(ptr captures(address)) memory(none) nounwind willreturn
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
