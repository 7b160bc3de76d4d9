; expect: incorrect
; No module defines @h.
define i32 @a(i32 %x) {
  ret i32 %x
}

