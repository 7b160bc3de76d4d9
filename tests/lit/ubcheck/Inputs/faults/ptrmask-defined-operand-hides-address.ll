; expect: incorrect
; The result gives away the address that the call promises not to capture.
define ptr @src(ptr noundef %p) {
  %r = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -8)
  ret ptr %r
}
define ptr @tgt(ptr noundef %p) {
  %r = call ptr @llvm.ptrmask.p0.i64(ptr captures(provenance) %p, i64 -8)
  ret ptr %r
}
