; expect: not-correct
; promise on address
@e = external global i8
@t = global ptr @e
define i32 @keep(i32 %x) {
ret i32 %x
}
