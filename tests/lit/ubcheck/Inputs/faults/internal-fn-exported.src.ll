; expect: not-correct
; the target defines an external symbol that clashes with, or captures, that of another module
define internal void @h() {
store i32 1, ptr @g
ret void
}
@g = global i32 0

define i32 @keep(i32 %x) {
ret i32 %x
}
