; expect: not-incorrect
; Not in the LangRef; by the C standard the source is undefined: %s needs a pointer to an array of characters (7.21.6.1p8).
declare i32 @printf(ptr,...)
@m=private constant [7 x i8] c"%d %s\0A\00"
define void @src()  {
e:
  %r=call i32 (ptr,...) @printf(ptr @m,i32 1,ptr null)
  ret void
}
define void @tgt()  {
e:
  %r=call i32 (ptr,...) @printf(ptr @m,i32 2,ptr null)
  ret void
}
