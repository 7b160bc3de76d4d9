; expect: incorrect
; @h returns, and whoever calls it through @t now breaks noreturn.
declare void @h() noreturn
@t = constant ptr @h
define i32 @zero() {
ret i32 0
}
