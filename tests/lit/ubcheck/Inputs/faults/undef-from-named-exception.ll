; expect: not-correct
; The value may be undef, and its sum with itself may be odd.
declare i8 @"(exception)"()
define i8 @src() {
  %v = call i8 @"(exception)"()
  %r = mul i8 %v, 2
  ret i8 %r
}
define i8 @tgt() {
  %v = call i8 @"(exception)"()
  %r = add i8 %v, %v
  ret i8 %r
}
