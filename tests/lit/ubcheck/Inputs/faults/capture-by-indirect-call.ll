; expect: not-correct
; Which function runs tells the address.

define void @src(ptr %p) {
call void %p()
ret void
}
define void @tgt(ptr captures(none) %p) {
call void %p()
ret void
}
