; expect: not-correct
; internal fn to declaration
declare i8 @h()
define ptr @f() {
ret ptr @h
}
