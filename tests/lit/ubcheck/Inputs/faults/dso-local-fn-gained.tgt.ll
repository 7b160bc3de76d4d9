; expect: not-correct
; @e may be in another linkage unit
declare dso_local void @e()
define ptr @f() {
ret ptr @e
}
