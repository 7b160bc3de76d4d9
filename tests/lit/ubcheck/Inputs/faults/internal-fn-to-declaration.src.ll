; expect: not-correct
; internal fn to declaration
define internal i8 @h() {
ret i8 1
}
define ptr @f() {
ret ptr @h
}
