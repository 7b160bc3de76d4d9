; expect: not-correct
; why: With bit 1 of %x undef only the target branches on undef.

define void @src(i8 %x, ptr noundef %p) {
  %i = and i8 %x, 1
  %q = getelementptr i8, ptr %p, i8 %i
  store i8 0, ptr %q
  ret void
}
define void @tgt(i8 %x, ptr noundef %p) {
  %i = and i8 %x, 1
  %q = getelementptr i8, ptr %p, i8 %i
  store i8 0, ptr %q
  %c = icmp ult i8 %x, 2
  br i1 %c, label %a, label %b
  a:
  ret void
  b:
  ret void
}
