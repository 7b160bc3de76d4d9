; expect: not-correct
; why: A 96-bit vector is aligned to 4 bytes here, so it is at offset 4.
target datalayout = "v96:32"
define ptr @src(ptr %p) {
  %q = getelementptr {i8, <3 x i32>, <8 x i32>}, ptr %p, i32 0, i32 1
  ret ptr %q
}
define ptr @tgt(ptr %p) {
  %q = getelementptr i8, ptr %p, i32 16
  ret ptr %q
}
