; expect: not-correct
; declared noreturn address taken
declare void @u() 
define ptr @f() {
ret ptr @u
}
