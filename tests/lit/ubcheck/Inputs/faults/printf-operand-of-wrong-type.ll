; expect: not-incorrect
; Not in the LangRef; by the C standard the source is undefined: an argument of the wrong type for its conversion (7.21.6.1p9).
declare i32 @printf(ptr,...)
@m=private constant [7 x i8] c"%d %f\0A\00"
define void @src()  {
e:
  %r=call i32 (ptr,...) @printf(ptr @m,i32 1,i32 0)
  ret void
}
define void @tgt()  {
e:
  %r=call i32 (ptr,...) @printf(ptr @m,i32 2,i32 0)
  ret void
}
