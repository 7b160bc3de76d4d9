; expect: not-correct
; With %x undef the source allocates 0 or 1 bytes.

define i8 @src(i1 %x) {
  %a = alloca i8, i1 %x
  ret i8 0
}
define i8 @tgt(i1 noundef %x) {
  %a = alloca i8, i1 %x
  ret i8 0
}
