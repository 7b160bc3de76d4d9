; expect: not-correct
; freeze gives a well-defined value; if @check exits when @g is 1, the source returns 0 and the target 1
@g = global i8 0
declare void @check()
define i8 @src() {
%c = freeze i1 poison
%z = zext i1 %c to i8
store i8 %z, ptr @g
call void @check()
br i1 %c, label %a, label %b
a:
unreachable
b:
ret i8 0
}
define i8 @tgt() {
store i8 0, ptr @g
call void @check()
ret i8 1
}
