; expect: not-correct
; A call must have the attributes of the ABI that its callee has.
define i8 @h(i8 zeroext %x) {
  ret i8 %x
}
define i8 @src(i8 %x) {
  %r = call i8 @h(i8 zeroext %x)
  ret i8 %r
}
define i8 @tgt(i8 %x) {
  %r = call i8 @h(i8 %x)
  ret i8 %r
}
