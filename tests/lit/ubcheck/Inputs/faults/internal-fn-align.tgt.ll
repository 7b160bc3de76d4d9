; expect: not-correct
; internal fn align
define internal i8 @h()  {
ret i8 1
}
define ptr @f() {
ret ptr @h
}
