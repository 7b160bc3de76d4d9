; expect: not-correct
; The target returns the address of %p.
define i64 @h(ptr %p) {
  %i = ptrtoint ptr %p to i64
  ret i64 %i
}

define i64 @src(ptr captures(none) %p, ptr %q) {
  %i = call i64 @h(ptr %q)
  ret i64 poison
}
define i64 @tgt(ptr captures(none) %p, ptr %q) {
  %i = call i64 @h(ptr %p)
  ret i64 %i
}
