; expect: not-correct
; freeze gives a well-defined value; if @f returns its operand the source returns 0 and the target 1
declare i1 @f(i1)
define i8 @src() {
%c = freeze i1 poison
%r = call i1 @f(i1 %c)
%e = icmp eq i1 %r, %c
call void @llvm.assume(i1 %e)
ret i8 0
}
define i8 @tgt() {
%r = call i1 @f(i1 false)
ret i8 1
}
