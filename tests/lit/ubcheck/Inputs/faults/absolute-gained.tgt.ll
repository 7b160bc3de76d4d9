; expect: not-correct
; promise on address
@e = external global i8, !absolute_symbol !0
@t = global ptr @e
!0 = !{i64 0, i64 256}
define i32 @keep(i32 %x) {
ret i32 %x
}
