; expect: not-correct
; internal fn in table undefined
@t = global ptr @h
declare i8 @h()
define i8 @f() {
ret i8 0
}
