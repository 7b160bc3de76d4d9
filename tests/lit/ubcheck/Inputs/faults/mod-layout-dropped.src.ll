; expect: not-correct
; Without the layout the module is little-endian.
target datalayout = "E"
@g = global i16 1
define void @f() {
ret void
}
