; expect: incorrect
; No module defines @h.
define i32 @a(i32 %x) {
  %r = call i32 @h(i32 %x)
  ret i32 %r
}
define available_externally i32 @h(i32 %x) {
  ret i32 %x
}

