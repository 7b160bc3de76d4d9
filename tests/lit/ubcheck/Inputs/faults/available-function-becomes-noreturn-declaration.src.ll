; expect: incorrect
; @h returns, and whoever calls it through @t now breaks noreturn.
define available_externally void @h() {
ret void
}
@t = constant ptr @h
define i32 @zero() {
ret i32 0
}
