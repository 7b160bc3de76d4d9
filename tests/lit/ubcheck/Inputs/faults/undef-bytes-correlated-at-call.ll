; expect: not-correct
; why: The source stores 0 or -1, never 255.
declare void @f(ptr)
define void @src() {
  %a = alloca i16
  %v = sext i1 undef to i16
  store i16 %v, ptr %a
  call void @f(ptr %a)
  ret void
}
define void @tgt() {
  %a = alloca i16
  store i16 255, ptr %a
  call void @f(ptr %a)
  ret void
}
