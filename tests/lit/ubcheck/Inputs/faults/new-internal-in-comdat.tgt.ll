; expect: incorrect
; The linker may discard the comdat, and @h with it.
$c = comdat any
define linkonce_odr i32 @c() comdat {
  ret i32 1
}
define i32 @a() {
  %r = call i32 @h()
  ret i32 %r
}
define internal i32 @h() comdat($c) {
  ret i32 1
}

