; expect: not-correct
; "For odr variables, if any byte in the value is not equal in all initializers, that byte is a poison value." Only the target lets that poison out.
@c = linkonce_odr constant [2 x i8] c"a\00"
declare i64 @strlen(ptr)
define i64 @src()  {
e:
  ret i64 1
}
define i64 @tgt()  {
e:
  %v = call i64 @strlen(ptr @c)
  ret i64 %v
}
