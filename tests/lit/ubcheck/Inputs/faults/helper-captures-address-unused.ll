; expect: not-incorrect
; The returned pointer is never used.
define ptr @id(ptr %p) {
ret ptr %p
}
@g = global i32 0
@g2 = global i32 0

define void @src(ptr %p) {
  %r = call ptr @id(ptr %p)
  ret void
}
define void @tgt(ptr %p) {
  %r = call ptr @id(ptr captures(address) %p)
  ret void
}
