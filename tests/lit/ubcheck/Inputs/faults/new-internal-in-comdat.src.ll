; expect: incorrect
; The linker may discard the comdat, and @h with it.
$c = comdat any
define linkonce_odr i32 @c() comdat {
  ret i32 1
}
define i32 @a() {
  ret i32 1
}

