; expect: incorrect
; The offset overflows, so the target's pointer is poison.
@g = global i8 0
@t = constant ptr getelementptr inbounds ([17179869184 x i8], ptr @g, i64 1073741824)
define ptr @src() {
  ret ptr @g
}
define ptr @tgt() {
  %r = load ptr, ptr @t
  ret ptr %r
}
