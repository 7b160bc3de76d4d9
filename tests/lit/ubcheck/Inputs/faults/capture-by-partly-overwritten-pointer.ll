; expect: incorrect
; Seven bytes of the address of %p are returned, which captures it.

define ptr @src(ptr  %p) {
  %s = alloca ptr
  store ptr %p, ptr %s
  store i8 0, ptr %s
  %r = load ptr, ptr %s
  ret ptr %r
}
define ptr @tgt(ptr captures(none) %p) {
  %s = alloca ptr
  store ptr %p, ptr %s
  store i8 0, ptr %s
  %r = load ptr, ptr %s
  ret ptr %r
}
