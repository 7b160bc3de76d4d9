; expect: not-incorrect
; The source breaks the captures attribute of its own callee, which is undefined.

define i64 @h(ptr captures(provenance) %p, ptr %q) {
%c = ptrtoaddr ptr %p to i64
ret i64 %c
}
define i64 @src(ptr noundef %p, ptr noundef %q) {
  %c = call i64 @h(ptr  %p, ptr %q)
  ret i64 %c
}
define i64 @tgt(ptr noundef %p, ptr noundef %q) {
  ret i64 0
}
