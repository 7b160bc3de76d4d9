; expect: not-correct
; the target defines an external symbol that clashes with, or captures, that of another module
@t = global i32 1
define i32 @keep(i32 %x) {
ret i32 %x
}
