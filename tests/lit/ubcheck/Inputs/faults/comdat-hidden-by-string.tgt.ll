; expect: incorrect
; @s moves to another comdat, so it is discarded under other conditions.
$k = comdat any
$j = comdat any
@k = linkonce_odr global i8 0, comdat
@j = linkonce_odr global i8 0, comdat
@s = global [11 x i8] c" comdat($x)", comdat($j)
define i32 @zero() {
ret i32 0
}
