; expect: not-incorrect
; The source breaks its own attribute.
declare ptr @g(ptr returned captures(none))
define ptr @src(ptr noundef %p) {
  %c = call ptr @g(ptr %p)
  ret ptr %c
}
define ptr @tgt(ptr noundef %p) {
  %c = call ptr @g(ptr %p)
  ret ptr null
}
