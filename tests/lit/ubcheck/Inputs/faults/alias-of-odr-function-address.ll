; expect: not-correct
; The linker may pick another copy of @h, while the alias stays with this one.
define linkonce_odr void @h() {
ret void
}
@al = alias void (), ptr @h
define ptr @src() {
ret ptr @al
}
define ptr @tgt() {
ret ptr @h
}
