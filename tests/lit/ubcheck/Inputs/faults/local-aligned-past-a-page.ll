; expect: incorrect
; The local is aligned to 4096, and no more.
define i64 @src() {
  ret i64 0
}
define i64 @tgt() {
  %a = alloca i8, align 4096
  store i8 0, ptr %a, align 8192
  %n = ptrtoint ptr %a to i64
  %r = and i64 %n, 1
  ret i64 %r
}
