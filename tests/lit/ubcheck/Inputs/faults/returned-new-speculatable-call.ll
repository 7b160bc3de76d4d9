; expect: not-correct
; why: @k need not return its operand, so the target's result is not %x.
declare i8 @k(i8) speculatable memory(none) nounwind willreturn
define i8 @src(i8 noundef %x) {
  ret i8 %x
}
define i8 @tgt(i8 noundef %x) {
  %r = call i8 @k(i8 returned %x)
  ret i8 %r
}
