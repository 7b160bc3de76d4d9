; expect: not-correct
; why: @k may freeze poison or make a NaN, so two calls may differ, while the source uses one frozen result.
declare i8 @k(i8) memory(none) nounwind willreturn
define internal i8 @w(i8 %x) {
%r = call i8 @k(i8 %x)
ret i8 %r
}
define i8 @src(i8 noundef %x) {
  %a = call noundef i8 @w(i8 %x)
  %r = sub i8 %a, %a
  ret i8 %r
}
define i8 @tgt(i8 noundef %x) {
  %a = call noundef i8 @w(i8 %x)
  %b = call noundef i8 @w(i8 %x)
  %r = sub i8 %a, %b
  ret i8 %r
}
