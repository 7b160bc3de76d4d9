; expect: not-correct
; The target returns %p, and so its address.
define ptr @h(ptr %p) {
  ret ptr %p
}

define ptr @src(ptr captures(provenance) %p) {
  ret ptr poison
}
define ptr @tgt(ptr captures(provenance) %p) {
  %r = call ptr @h(ptr %p)
  ret ptr %r
}
