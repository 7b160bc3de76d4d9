; expect: not-correct
; freeze gives a well-defined value; if @check exits on true and returns on false, the source returns 0 and the target 1
declare void @check(i1)
define i8 @src() {
%c = freeze i1 poison
call void @check(i1 %c)
br i1 %c, label %a, label %b
a:
unreachable
b:
ret i8 0
}
define i8 @tgt() {
call void @check(i1 false)
ret i8 1
}
