; expect: not-correct
; declared noreturn address taken
declare void @u() noreturn
define ptr @f() {
ret ptr @u
}
