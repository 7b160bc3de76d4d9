; expect: not-correct
; Another module's alias may be the one that is kept.
@g = global i32 0
@a = weak_odr alias i32, ptr @g
define ptr @src() {
  ret ptr @a
}
define ptr @tgt() {
  ret ptr @g
}
