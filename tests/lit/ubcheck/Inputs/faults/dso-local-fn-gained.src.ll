; expect: not-correct
; @e may be in another linkage unit
declare void @e()
define ptr @f() {
ret ptr @e
}
