; expect: not-correct
; A volatile access may reach an address at which no object lies.
@g = global i8 0
define i8 @src() {
  %p = getelementptr inbounds i8, ptr @g, i64 1
  store volatile i8 1, ptr %p
  ret i8 0
}
define i8 @tgt() {
  ret i8 1
}
