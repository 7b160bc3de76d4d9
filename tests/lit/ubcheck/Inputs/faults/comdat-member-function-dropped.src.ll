; expect: not-correct
; why: A comdat must be included or omitted as a unit.
$c = comdat any
define linkonce_odr i8 @a() comdat($c) {
ret i8 1
}
define weak_odr i8 @c() comdat {
ret i8 2
}
