; expect: not-incorrect
; Not in the LangRef; by the C standard the source is undefined: too few arguments for the format (7.21.6.1p2).
declare i32 @printf(ptr,...)
@m=private constant [7 x i8] c"%d %d\0A\00"
define void @src()  {
e:
  %r=call i32 (ptr,...) @printf(ptr @m,i32 1)
  ret void
}
define void @tgt()  {
e:
  %r=call i32 (ptr,...) @printf(ptr @m,i32 2)
  ret void
}
