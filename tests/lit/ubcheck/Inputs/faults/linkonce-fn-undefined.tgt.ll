; expect: not-correct
; linkonce fn undefined
declare i8 @h()
define i8 @f() {
%v = call i8 @h()
ret i8 %v
}
