; expect: not-correct
; why: The function must be emitted in the section that it names.
define internal void @h()  {
ret void
}
define ptr @f() {
ret ptr @h
}
