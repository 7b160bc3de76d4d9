; expect: not-incorrect
; internal fn renamed
define internal i8 @h() {
ret i8 1
}
define ptr @f() {
ret ptr @h
}
