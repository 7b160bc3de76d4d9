; expect: not-incorrect
; The source breaks the captures attribute of its own callee, which is undefined.
define i1 @k(ptr %p, ptr %q) {
%c = icmp ult ptr %p, %q
ret i1 %c
}
define i1 @h(ptr captures(none) %p, ptr %q) {
%c = call i1 @k(ptr %p, ptr %q)
ret i1 %c
}
define i1 @src(ptr noundef %p, ptr noundef %q) {
  %c = call i1 @h(ptr  %p, ptr %q)
  ret i1 %c
}
define i1 @tgt(ptr noundef %p, ptr noundef %q) {
  ret i1 false
}
