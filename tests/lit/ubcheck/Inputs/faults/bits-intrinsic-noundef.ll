; expect: not-correct
; why: With only the bits of %x that the source ignores undef, the source is defined and returns 0, but sub %x, %x need not be 0.

define i8 @src(i8 %x, ptr noundef %p) {
  %i = and i8 %x, 1
  %v = call i8 @llvm.umax.i8(i8 noundef %i, i8 3)
  ret i8 0
}
define i8 @tgt(i8 %x, ptr noundef %p) {
  %i = and i8 %x, 1
  %v = call i8 @llvm.umax.i8(i8 noundef %i, i8 3)
  %r = sub i8 %x, %x
  ret i8 %r
}
