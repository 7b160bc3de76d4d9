; expect: not-incorrect
; The source breaks its own attribute.

define ptr @src(ptr noundef %p) {
  %c = call ptr @llvm.ptrmask.p0.i64(ptr captures(provenance) %p, i64 -8)
  ret ptr %c
}
define ptr @tgt(ptr noundef %p) {
  ret ptr null
}
