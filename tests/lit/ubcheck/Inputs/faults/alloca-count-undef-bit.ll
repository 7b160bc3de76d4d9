; expect: not-correct
; The source allocates 0 or 1 bytes, and returns 0.

define i8 @src() {
  %a = alloca i8, i1 undef
  ret i8 0
}
define i8 @tgt() {
  ret i8 1
}
