; expect: not-incorrect
; Not in the LangRef; by C 7.21.6.1, # adds 0x only to a nonzero value, so both calls print "0x1x".
declare i32 @printf(ptr,...)
@m=private constant [9 x i8] c"%#xx%.*s\00"
@s=private constant [3 x i8] c"1x\00"
define void @src()  {
e:
  %r=call i32 (ptr,...) @printf(ptr @m,i32 0,i32 2,ptr @s)
  ret void
}
define void @tgt()  {
e:
  %r=call i32 (ptr,...) @printf(ptr @m,i32 1,i32 0,ptr @s)
  ret void
}
