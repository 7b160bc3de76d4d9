; expect: not-incorrect
; Not in the LangRef; by the C standard the source is undefined: puts reads past an array without a terminator (7.1.4).
declare i32 @puts(ptr)
@s=private constant [1 x i8] c"A"
define i32 @src()  {
e:
  %r=call i32 @puts(ptr @s)
  ret i32 0
}
define i32 @tgt()  {
e:
  %r=call i32 @puts(ptr @s)
  ret i32 1
}
