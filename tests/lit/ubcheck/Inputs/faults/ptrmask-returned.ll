; expect: not-incorrect
; captured only by return

define ptr @src(ptr noundef %p) {
  %m = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -4)
  ret ptr %m
}
define ptr @tgt(ptr noundef captures(ret: address, provenance) %p) {
  %m = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -4)
  ret ptr %m
}
