; expect: not-correct
; why: A comdat must be included or omitted as a unit.
$c = comdat any
@guard = linkonce_odr global i8 0, comdat($c)
@c = weak_odr global i8 0, comdat
define void @ok() {
ret void
}
