; expect: incorrect
; No module defines @k.
define i32 @a() {
  ret i32 1
}

