; expect: not-correct
; why: With only the bits of %x that the source ignores undef, the source is defined and returns 0, but sub %x, %x need not be 0.

define i8 @src(i8 %x, ptr noundef %p) {
  %i = and i8 %x, 1
  %n = zext i8 %i to i64
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 %n, i1 false)
  ret i8 0
}
define i8 @tgt(i8 %x, ptr noundef %p) {
  %i = and i8 %x, 1
  %n = zext i8 %i to i64
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 %n, i1 false)
  %r = sub i8 %x, %x
  ret i8 %r
}
