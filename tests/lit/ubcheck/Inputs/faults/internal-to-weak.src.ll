; expect: not-correct
; another module may replace @h
define internal i32 @h() {
ret i32 1
}
define i32 @f() {
%r = call i32 @h()
ret i32 %r
}
