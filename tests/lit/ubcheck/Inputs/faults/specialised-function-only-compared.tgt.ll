; expect: correct
; @h is only ever called with 5; its address is only tested for null.
define internal i32 @h(i32 %x) {
ret i32 5
}
define i32 @f() {
%r = call i32 @h(i32 5)
ret i32 %r
}
define i1 @g() {
%c = icmp eq ptr @h, null
ret i1 %c
}
