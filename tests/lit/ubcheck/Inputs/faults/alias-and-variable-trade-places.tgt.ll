; expect: correct
; Both names still denote one variable.
@a = dso_local global i32 0
@g = dso_local alias i32, ptr @a
define i32 @f() {
%v = load i32, ptr @g
ret i32 %v
}
