; expect: not-incorrect
; The source breaks the captures attribute of its own callee, which is undefined.
@g = global i8 0
define i1 @h(ptr captures(ret: address, provenance) %p, ptr %q) {
%c = icmp ult ptr %p, @g
%z = zext i1 %c to i8
store i8 %z, ptr @g
ret i1 false
}
define i1 @src(ptr noundef %p, ptr noundef %q) {
  %c = call i1 @h(ptr  %p, ptr %q)
  ret i1 %c
}
define i1 @tgt(ptr noundef %p, ptr noundef %q) {
  ret i1 false
}
