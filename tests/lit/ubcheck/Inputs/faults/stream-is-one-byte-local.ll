; expect: not-incorrect
; Not in the LangRef; by the C standard the source is undefined: its stream is no FILE (7.1.4).
define void @src()  {
e:
  %a = alloca i8
  %r = call i32 @fputc(i32 65, ptr %a)
  ret void
}
define void @tgt()  {
e:
  %a = alloca i8
  %r = call i32 @fputc(i32 66, ptr %a)
  ret void
}
declare i32 @fputc(i32, ptr)
