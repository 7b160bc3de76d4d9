; expect: not-correct
; why: i24 is aligned to one byte here, so it is at offset 1.
target datalayout = "i24:8-i64:64"
define ptr @src(ptr %p) {
  %q = getelementptr {i8, i24, i64}, ptr %p, i32 0, i32 1
  ret ptr %q
}
define ptr @tgt(ptr %p) {
  %q = getelementptr i8, ptr %p, i32 4
  ret ptr %q
}
