; expect: not-correct
declare i8 @g(i8)
define i8 @src(i8 %x) {
  %r = call i8 @g(i8 %x)
  ret i8 0
}
define i8 @tgt(i8 %x) {
  %r = call i8 @g(i8 returned %x)
  ret i8 0
}
