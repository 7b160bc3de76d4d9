; expect: not-correct
; The callee is any function, and may freeze poison anew in each call.
declare i8 @abs(i8) memory(none) nounwind willreturn
define i8 @src(i8 noundef %x) {
  %a = call i8 @abs(i8 %x)
  %b = call i8 @abs(i8 %x)
  %r = sub i8 %a, %a
  ret i8 %r
}
define i8 @tgt(i8 noundef %x) {
  %a = call i8 @abs(i8 %x)
  %b = call i8 @abs(i8 %x)
  %r = sub i8 %a, %b
  ret i8 %r
}
