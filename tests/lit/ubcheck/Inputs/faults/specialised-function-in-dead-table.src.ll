; expect: correct
; Nothing uses the internal table, so @h is only ever called with 5.
define internal i32 @h(i32 %x) {
ret i32 %x
}
@dead = internal constant ptr @h
define i32 @f() {
%r = call i32 @h(i32 5)
ret i32 %r
}
