; expect: not-correct
; a function need not be readable
declare void @h()
declare void @k()

define ptr @src() {
  ret ptr @h
}
define dereferenceable(1) ptr @tgt() {
  ret ptr @h
}
