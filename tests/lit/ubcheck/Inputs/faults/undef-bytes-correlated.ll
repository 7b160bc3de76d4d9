; expect: not-correct
; why: The source stores 0 or -1, never 255.

define void @src(ptr %p) {
  %v = sext i1 undef to i16
  store i16 %v, ptr %p
  ret void
}
define void @tgt(ptr %p) {
  store i16 255, ptr %p
  ret void
}
