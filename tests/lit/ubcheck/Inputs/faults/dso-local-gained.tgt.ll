; expect: not-correct
; @e may be in another linkage unit
@e = external dso_local global i32
define i32 @f() {
%v = load i32, ptr @e
ret i32 %v
}
