; expect: not-correct
; why: With the high bits of %x undef the frozen value is one value and passes noundef, while %x does not.
declare void @f(i8)
define void @src(i8 %x, ptr noundef %p) {
  %i = and i8 %x, 1
  %q = getelementptr i8, ptr %p, i8 %i
  store i8 0, ptr %q
  %y = freeze i8 %x
  call void @f(i8 %y)
  ret void
}
define void @tgt(i8 %x, ptr noundef %p) {
  %i = and i8 %x, 1
  %q = getelementptr i8, ptr %p, i8 %i
  store i8 0, ptr %q
  call void @f(i8 %x)
  ret void
}
