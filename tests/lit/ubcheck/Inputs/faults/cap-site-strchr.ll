; expect: not-incorrect
; The source breaks its own attribute.

define ptr @src(ptr noundef %p) {
  store i8 0, ptr %p
  %c = call ptr @strchr(ptr captures(provenance) %p, i32 0)
  ret ptr %c
}
define ptr @tgt(ptr noundef %p) {
  store i8 0, ptr %p
  ret ptr null
}
declare ptr @strchr(ptr,i32)
