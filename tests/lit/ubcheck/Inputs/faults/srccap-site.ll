; expect: not-incorrect
; The source breaks its own attribute.
define i64 @h(ptr %p) {
%c = ptrtoint ptr %p to i64
ret i64 %c
}
define i64 @src(ptr noundef %p) {
  %c = call i64 @h(ptr captures(none) %p)
  ret i64 %c
}
define i64 @tgt(ptr noundef %p) {
  ret i64 0
}
