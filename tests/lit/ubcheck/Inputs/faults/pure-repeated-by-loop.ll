; expect: not-correct
; why: @k may freeze poison or make a NaN, so two calls may differ, while the source uses one frozen result.
declare i8 @k(i8) memory(none) nounwind willreturn
define internal i8 @w(i8 %x) {
%r = call i8 @k(i8 %x)
ret i8 %r
}
define i8 @src(i8 noundef %x) {
  %a = call noundef i8 @k(i8 %x)
  ret i8 0
}
define i8 @tgt(i8 noundef %x) {
  e:
  br label %l
  l:
  %s = phi i8 [0, %e], [%t, %l]
  %c = phi i1 [true, %e], [false, %l]
  %a = call noundef i8 @k(i8 %x)
  %t = xor i8 %s, %a
  br i1 %c, label %l, label %d
  d:
  ret i8 %t
}
