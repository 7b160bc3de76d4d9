; expect: not-correct
; @u may freeze poison anew in each call, so the two results may differ.
declare i8 @u(i8) memory(none) nounwind willreturn
define internal i8 @h(i8 %x) {
  %r = call i8 @u(i8 %x)
  ret i8 %r
}
define i8 @src(i8 noundef %x) {
  %a = call i8 @h(i8 %x)
  %b = call i8 @h(i8 %x)
  %r = sub i8 %a, %a
  ret i8 %r
}
define i8 @tgt(i8 noundef %x) {
  %a = call i8 @h(i8 %x)
  %b = call i8 @h(i8 %x)
  %r = sub i8 %a, %b
  ret i8 %r
}
