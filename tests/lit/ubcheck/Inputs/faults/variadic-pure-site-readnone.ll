; expect: not-correct
; @rd may read a constant through its variable argument.
@k = constant i8 7
declare i8 @rd(i32, ...) memory(none) nounwind willreturn
define i8 @src() {
  %r = call i8 (i32, ...) @rd(i32 0, ptr @k)
  ret i8 %r
}
define i8 @tgt() {
  %r = call i8 (i32, ...) @rd(i32 0, ptr readnone @k)
  ret i8 %r
}
