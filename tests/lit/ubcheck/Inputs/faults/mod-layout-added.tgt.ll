; expect: not-correct
; With the layout the module is big-endian.
target datalayout = "E"
@g = global i16 1
define void @f() {
ret void
}
