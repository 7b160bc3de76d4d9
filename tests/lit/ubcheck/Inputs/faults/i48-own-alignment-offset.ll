; expect: not-correct
; why: i48 is aligned to two bytes here, so it is at offset 2.
target datalayout = "i48:16-i64:64"
define ptr @src(ptr %p) {
  %q = getelementptr {i8, i48, <4 x i32>}, ptr %p, i32 0, i32 1
  ret ptr %q
}
define ptr @tgt(ptr %p) {
  %q = getelementptr i8, ptr %p, i32 8
  ret ptr %q
}
