; expect: not-correct
; init array internal added
@g = global i8 0
@i = internal constant ptr @c, section ".init_array"
define void @c() {
store i8 1, ptr @g
ret void
}
