; expect: not-correct
; The callee may give poison.
declare i8 @"(exception)"()
define i8 @src() {
  %v = call i8 @"(exception)"()
  %r = freeze i8 %v
  ret i8 %r
}
define i8 @tgt() {
  %v = call i8 @"(exception)"()
  ret i8 %v
}
