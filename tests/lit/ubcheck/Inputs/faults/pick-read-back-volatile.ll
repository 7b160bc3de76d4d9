; expect: not-correct
; freeze gives a well-defined value; on ordinary memory the volatile load reads what was stored
@g = global i8 0
define i8 @src() {
%c = freeze i8 poison
store volatile i8 %c, ptr @g
%r = load volatile i8, ptr @g
%e = icmp eq i8 %r, %c
call void @llvm.assume(i1 %e)
ret i8 0
}
define i8 @tgt() {
store volatile i8 0, ptr @g
%r = load volatile i8, ptr @g
ret i8 1
}
