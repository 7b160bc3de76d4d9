; expect: not-incorrect
; What a volatile load has given is what a plain load from there gives next.

define i8 @src(ptr %p) {
  %v = load volatile i8, ptr %p
  %r = load i8, ptr %p
  ret i8 %r
}

define i8 @tgt(ptr %p) {
  %v = load volatile i8, ptr %p
  ret i8 %v
}
