; expect: not-correct
; linkonce fn undefined
define linkonce_odr i8 @h() {
ret i8 1
}
define i8 @f() {
%v = call i8 @h()
ret i8 %v
}
