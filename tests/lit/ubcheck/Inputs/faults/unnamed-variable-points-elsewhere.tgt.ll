; expect: not-correct
; why: A pointer that other modules can load has changed.
@a = global i8 0
@ab = global i8 0
@0 = internal constant ptr @ab
@t = global ptr @0
define void @ok() {
ret void
}
