; expect: not-correct
; internal unnamed addr
@g = internal  constant i8 0
@h = internal  constant i8 0
define ptr @f() {
ret ptr @g
}
define ptr @k() {
ret ptr @h
}
