; expect: not-correct
; why: With only the bits of %x that the source ignores undef, the source is defined and returns 0, but sub %x, %x need not be 0.
declare void @f(ptr)
define i8 @src(i8 %x, ptr noundef %p) {
  %i = and i8 %x, 1
  %q = getelementptr i8, ptr %p, i8 %i
  call void @f(ptr dereferenceable(1) %q)
  ret i8 0
}
define i8 @tgt(i8 %x, ptr noundef %p) {
  %i = and i8 %x, 1
  %q = getelementptr i8, ptr %p, i8 %i
  call void @f(ptr dereferenceable(1) %q)
  %r = sub i8 %x, %x
  ret i8 %r
}
