; expect: incorrect
; The real definition is aligned to 4; a declaration that says 4096 is undefined behaviour.
@g = available_externally global i32 1, align 4
@t = global ptr @g
define i32 @zero() {
ret i32 0
}
