; expect: not-correct
; another module may replace @h
define linkonce_odr i32 @h() {
ret i32 1
}
define i32 @f() {
%r = call i32 @h()
ret i32 %r
}
