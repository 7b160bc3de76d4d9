; expect: not-correct
; On return, unwritten bytes of the range get undef; and(undef,0) is 0.
define internal void @h(ptr initializes((0,4)) %p) {
ret void
}
define i32 @src() {
%a = alloca i32
store i32 poison, ptr %a
call void @h(ptr %a)
%v = load i32, ptr %a
%r = and i32 %v, 0
ret i32 %r
}
define i32 @tgt() {
ret i32 1
}
