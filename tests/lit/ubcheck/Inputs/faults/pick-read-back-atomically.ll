; expect: not-correct
; freeze gives a well-defined value; in one thread the load reads what was stored, and the results differ for one %x
@g = global i8 0
define i1 @src(i64 noundef %x) {
%c = freeze i8 poison
store atomic i8 %c, ptr @g monotonic, align 1
%r = load atomic i8, ptr @g monotonic, align 1
%e = icmp eq i8 %r, %c
call void @llvm.assume(i1 %e)
ret i1 false
}
define i1 @tgt(i64 noundef %x) {
store atomic i8 0, ptr @g monotonic, align 1
%r = load atomic i8, ptr @g monotonic, align 1
%m = mul i64 %x, 7777777777777
%e = icmp eq i64 %m, 123456789123
ret i1 %e
}
