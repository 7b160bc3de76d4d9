; expect: not-correct
; @h is no longer emitted, and names another module's symbol
define available_externally i32 @h() noinline {
ret i32 1
}
define i32 @f() {
%r = call i32 @h()
ret i32 %r
}
