; expect: not-incorrect
; To allocate 0 or 1 bytes is harmless.

define i8 @src() {
  ret i8 0
}
define i8 @tgt() {
  %a = alloca i8, i1 undef
  ret i8 0
}
