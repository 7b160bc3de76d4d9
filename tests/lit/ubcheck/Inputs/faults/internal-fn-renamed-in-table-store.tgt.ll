; expect: not-incorrect
; internal fn renamed in table store
@t = global ptr null
define internal i8 @h() {
ret i8 1
}
define void @f() {
store ptr @h, ptr @t
ret void
}
