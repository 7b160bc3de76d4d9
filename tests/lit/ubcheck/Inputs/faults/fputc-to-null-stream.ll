; expect: not-incorrect
; Not in the LangRef; by the C standard the source is undefined: a null pointer is an invalid argument (7.1.4).
declare i32 @fputc(i32,ptr)
define void @src()  {
e:
  %r=call i32 @fputc(i32 65,ptr null)
  ret void
}
define void @tgt()  {
e:
  %r=call i32 @fputc(i32 66,ptr null)
  ret void
}
