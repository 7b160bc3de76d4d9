; expect: not-correct
; The target returns the address, however many steps it takes to derive it.
define ptr @src(ptr captures(provenance) %p0) {
  ret ptr poison
}
define ptr @tgt(ptr captures(provenance) %p0) {
  %p1 = getelementptr i8, ptr %p0, i64 1
  %p2 = getelementptr i8, ptr %p1, i64 1
  %p3 = getelementptr i8, ptr %p2, i64 1
  %p4 = getelementptr i8, ptr %p3, i64 1
  %p5 = getelementptr i8, ptr %p4, i64 1
  %p6 = getelementptr i8, ptr %p5, i64 1
  ret ptr %p6
}
