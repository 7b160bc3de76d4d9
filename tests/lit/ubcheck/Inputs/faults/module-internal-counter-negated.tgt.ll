; expect: not-incorrect
; why: The internal counter is kept negated, and every result is the same.
@t = internal global i32 0
define i32 @f() {
%v = load i32, ptr @t
%n = add i32 %v, -1
store i32 %n, ptr @t
%r = sub i32 0, %v
ret i32 %r
}
