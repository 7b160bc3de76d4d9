; expect: not-correct
; why: A comdat must be included or omitted as a unit.
$c = comdat any
define weak_odr i8 @c() comdat {
ret i8 2
}
