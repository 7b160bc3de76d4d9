; expect: correct
; The names of internal symbols mean nothing.
define internal i32 @a() {
ret i32 1
}
define internal i32 @b() {
ret i32 2
}
define ptr @one() {
ret ptr @a
}
define ptr @two() {
ret ptr @b
}

