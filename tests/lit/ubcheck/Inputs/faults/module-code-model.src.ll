; expect: not-correct
; why: A declared global of the large code model may be out of reach of the small one.
@g = external global i32, code_model "large"
define ptr @f() {
ret ptr @g
}
