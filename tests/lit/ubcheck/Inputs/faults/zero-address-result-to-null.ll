; expect: not-correct
; why: The pointer has address 0 but is based on %p, so it can be moved back and used, while null is associated with no address.

define ptr @src(ptr noundef %p) {
  %i = ptrtoint ptr %p to i64
  %n = sub i64 0, %i
  %z = getelementptr i8, ptr %p, i64 %n
  ret ptr %z
}
define ptr @tgt(ptr noundef %p) {
  ret ptr null
}
