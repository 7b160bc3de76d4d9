; expect: not-correct
; The callee returns the address as a number.
define i64 @h(ptr %p) {
  %a = alloca ptr
  store ptr %p, ptr %a
  %v = load i64, ptr %a
  ret i64 %v
}

define i64 @src(ptr %p) {
  %r = call i64 @h(ptr %p)
  ret i64 %r
}
define i64 @tgt(ptr %p) {
  %r = call i64 @h(ptr captures(provenance) %p)
  ret i64 %r
}
