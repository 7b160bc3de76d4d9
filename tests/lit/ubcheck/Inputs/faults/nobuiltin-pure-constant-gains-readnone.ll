; expect: not-correct
; The callee may read the constant through its operand.
@s = private unnamed_addr constant [4 x i8] c"abc\00"
declare i64 @strlen(ptr) nobuiltin memory(none) nounwind willreturn
define i64 @src() {
  %a = call i64 @strlen(ptr @s)
  ret i64 %a
}
define i64 @tgt() {
  %a = call i64 @strlen(ptr readnone @s)
  ret i64 %a
}
