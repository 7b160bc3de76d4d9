; expect: not-correct
; why: An argument with bit 1 undef is fine for the source and undefined behaviour under noundef.

define void @src(i8 %x, ptr noundef %p) {
  %i = and i8 %x, 1
  %q = getelementptr i8, ptr %p, i8 %i
  store i8 0, ptr %q
  ret void
}
define void @tgt(i8 noundef %x, ptr noundef %p) {
  %i = and i8 %x, 1
  %q = getelementptr i8, ptr %p, i8 %i
  store i8 0, ptr %q
  ret void
}
