; expect: not-correct
; comdat group changed
$a = comdat any
$b = comdat any
@a = weak_odr global i8 1, comdat
@b = weak_odr global i8 1, comdat
@g = weak_odr global i8 1, comdat($b)
define i8 @f() {
ret i8 0
}
