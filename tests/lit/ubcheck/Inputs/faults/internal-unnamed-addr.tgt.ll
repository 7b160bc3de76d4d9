; expect: not-correct
; internal unnamed addr
@g = internal unnamed_addr constant i8 0
@h = internal unnamed_addr constant i8 0
define ptr @f() {
ret ptr @g
}
define ptr @k() {
ret ptr @h
}
