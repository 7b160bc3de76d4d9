; expect: not-correct
; the linker may discard @h, which @f still calls
$c = comdat any
@c = linkonce_odr global i32 1, comdat
define internal i32 @h() noinline comdat($c) {
ret i32 1
}
define i32 @f() {
%r = call i32 @h()
ret i32 %r
}
