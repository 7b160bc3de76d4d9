; expect: not-incorrect
; Not in the LangRef; by the C standard the source is undefined: perror reads past an array without a terminator (7.1.4).
@s = constant [2 x i8] c"ab"
define void @src(i32 noundef %x)  {
e:
  call void @perror(ptr @s)
  call void @use(i32 1)
  ret void
}
define void @tgt(i32 noundef %x)  {
e:
  call void @perror(ptr @s)
  call void @use(i32 2)
  ret void
}
declare void @use(i32)
declare void @perror(ptr)
