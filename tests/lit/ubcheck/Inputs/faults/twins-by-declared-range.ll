; expect: not-correct
; @u may freeze poison anew in each call, so the two results may differ.
declare i8 @u(i8 range(i8 0, 1)) memory(none) nounwind willreturn

define i8 @src() {
  %a = call i8 @u(i8 5)
  %b = call i8 @u(i8 6)
  %r = sub i8 %a, %a
  ret i8 %r
}
define i8 @tgt() {
  %a = call i8 @u(i8 5)
  %b = call i8 @u(i8 6)
  %r = sub i8 %a, %b
  ret i8 %r
}
