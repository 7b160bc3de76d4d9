; expect: not-incorrect
; Either both calls are undefined or neither is.
define i32 @h(ptr byval(i32) align 16 %p) {
  %v = load i32, ptr %p, align 16
  ret i32 %v
}

define i32 @src(ptr %p) {
  %r = call i32 @h(ptr byval(i32) align 1 %p)
  ret i32 %r
}
define i32 @tgt(ptr %p) {
  %r = tail call i32 @h(ptr byval(i32) align 1 %p)
  ret i32 %r
}
