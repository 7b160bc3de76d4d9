; expect: not-correct
; layout of an exported struct
target datalayout = "e-i64:64"
@x = global {i8,i64} {i8 1,i64 2}, align 8
define i32 @keep(i32 %x) {
ret i32 %x
}
