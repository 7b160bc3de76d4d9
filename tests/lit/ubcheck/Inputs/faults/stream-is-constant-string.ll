; expect: not-incorrect
; Not in the LangRef; by the C standard the source is undefined: its stream is no FILE (7.1.4).
@s = private constant [2 x i8] c"a\00"

define void @src()  {
e:
  %r = call i32 @fputc(i32 65, ptr @s)
  ret void
}
define void @tgt()  {
e:
  %r = call i32 @fputc(i32 66, ptr @s)
  ret void
}
declare i32 @fputc(i32, ptr)
