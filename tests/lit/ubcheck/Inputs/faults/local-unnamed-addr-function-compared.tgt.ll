; expect: not-correct
; why: local_unnamed_addr says that the address is not significant in the module, which compares it.
define internal void @a() local_unnamed_addr {
ret void
}
define internal void @b() local_unnamed_addr {
ret void
}
define i1 @f() {
%c = icmp eq ptr @a, @b
ret i1 %c
}
