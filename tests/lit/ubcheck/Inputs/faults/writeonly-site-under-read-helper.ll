; expect: not-incorrect
; The load is not observed.
define i8 @h(ptr %p) memory(argmem: read) {
  %v = load i8, ptr %p
  ret i8 0
}

define i8 @src(ptr %p) {
  %r = call i8 @h(ptr %p)
  ret i8 %r
}
define i8 @tgt(ptr %p) {
  %r = call i8 @h(ptr writeonly %p)
  ret i8 %r
}
