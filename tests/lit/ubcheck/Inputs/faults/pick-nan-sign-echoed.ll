; expect: not-correct
; a NaN's sign is non-deterministic but fixed; if @f returns its operand the source returns 0
declare i32 @f(i32)
define i8 @src() {
%n = fdiv float 0.0, 0.0
%c = bitcast float %n to i32
%r = call i32 @f(i32 %c)
%e = icmp eq i32 %r, %c
call void @llvm.assume(i1 %e)
ret i8 0
}
define i8 @tgt() {
%r = call i32 @f(i32 2143289344)
ret i8 1
}
