; expect: not-correct
; strspn reads the constant through its operand.
@s = private unnamed_addr constant [4 x i8] c"123\00"
declare i64 @strspn(ptr, ptr)
define i64 @src() {
  %a = call i64 @strspn(ptr @s, ptr @s) memory(none)
  ret i64 %a
}
define i64 @tgt() {
  %a = call i64 @strspn(ptr readnone @s, ptr @s) memory(none)
  ret i64 %a
}
