; expect: not-correct
; why: The initial value of a variable that other modules can reach has changed.
@0 = internal global i32 12
@t = global ptr @0
define void @ok() {
ret void
}
