; expect: not-correct
; why: local_unnamed_addr says that the address is not significant in the module, which compares it.
@a = internal local_unnamed_addr constant i8 1
@b = internal local_unnamed_addr constant i8 1
define i1 @f() {
%c = icmp eq ptr @a, @b
ret i1 %c
}
