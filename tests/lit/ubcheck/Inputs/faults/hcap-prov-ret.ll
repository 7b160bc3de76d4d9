; expect: not-incorrect
; The source breaks the captures attribute of its own callee, which is undefined.

define ptr @h(ptr captures(provenance) %p, ptr %q) {
ret ptr %p
}
define ptr @src(ptr noundef %p, ptr noundef %q) {
  %c = call ptr @h(ptr  %p, ptr %q)
  ret ptr %c
}
define ptr @tgt(ptr noundef %p, ptr noundef %q) {
  ret ptr null
}
