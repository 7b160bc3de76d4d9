; expect: correct
; Only the order of two aliases in the file differs.
@g = internal global i32 0
@a = alias i32, ptr @g
@b = alias i32, ptr @g
define i32 @f() {
%v = load i32, ptr @g
ret i32 %v
}
