; expect: incorrect
; @s moves to another comdat, so it is discarded under other conditions.
$"f(a)1" = comdat any
$"f(a)2" = comdat any
@"f(a)1" = linkonce_odr global i8 0, comdat
@"f(a)2" = linkonce_odr global i8 0, comdat
@s = global i8 1, comdat($"f(a)1")
define i32 @zero() {
ret i32 0
}
