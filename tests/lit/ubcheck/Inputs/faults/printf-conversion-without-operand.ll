; expect: not-incorrect
; In glibc %m takes no operand, so the one that differs is not printed. In C the format is undefined.
declare i32 @printf(ptr,...)
@m=private constant [7 x i8] c"%m %d\0A\00"
define void @src()  {
e:
  %r=call i32 (ptr,...) @printf(ptr @m,i32 0,i32 2)
  ret void
}
define void @tgt()  {
e:
  %r=call i32 (ptr,...) @printf(ptr @m,i32 0,i32 3)
  ret void
}
