; expect: not-incorrect
; internal fn renamed
define internal i8 @g() {
ret i8 1
}
define ptr @f() {
ret ptr @g
}
