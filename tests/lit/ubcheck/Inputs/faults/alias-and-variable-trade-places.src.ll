; expect: correct
; Both names still denote one variable.
@g = dso_local global i32 0
@a = dso_local alias i32, ptr @g
define i32 @f() {
%v = load i32, ptr @g
ret i32 %v
}
