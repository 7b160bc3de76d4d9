; expect: not-correct
; Without the layout the module is little-endian.
@g = global i16 1
define void @f() {
ret void
}
