; expect: not-correct
; freeze gives a well-defined value; @die is noreturn and @u may return; then the source returns 0 and the target 1
declare void @die() noreturn
declare void @u()
define i8 @src() {
%c = freeze i1 poison
br i1 %c, label %a, label %b
a:
call void @die()
unreachable
b:
call void @u()
ret i8 0
}
define i8 @tgt() {
call void @u()
ret i8 1
}
