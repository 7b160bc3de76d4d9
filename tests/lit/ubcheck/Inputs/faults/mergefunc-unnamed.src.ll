; expect: not-incorrect
; mergefunc unnamed
define internal i8 @g() unnamed_addr {
ret i8 1
}
define internal i8 @h() unnamed_addr {
ret i8 1
}
define ptr @f() {
ret ptr @h
}
define ptr @k() {
ret ptr @g
}
