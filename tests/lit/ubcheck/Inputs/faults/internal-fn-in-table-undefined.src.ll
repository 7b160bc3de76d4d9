; expect: not-correct
; internal fn in table undefined
@t = global ptr @h
define internal i8 @h() {
ret i8 1
}
define i8 @f() {
ret i8 0
}
