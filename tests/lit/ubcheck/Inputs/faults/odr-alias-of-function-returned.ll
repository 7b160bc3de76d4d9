; expect: not-correct
; Another module may provide the weak_odr symbol, at another address.
define void @h() {
ret void
}
@al = weak_odr alias void (), ptr @h
define ptr @src() {
ret ptr @al
}
define ptr @tgt() {
ret ptr @h
}
