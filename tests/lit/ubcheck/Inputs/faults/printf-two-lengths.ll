; expect: not-incorrect
; Not in the LangRef; by the C standard the source is undefined: its conversion specification is invalid (7.21.6.1p9).
@s = private constant [9 x i8] c"%hld %d\0A\00"

define void @src(i32 noundef %x)  {
e:
  %r = call i32 (ptr, ...) @printf(ptr @s, i32 %x, i32 %x)
  call void @use(i32 1)
  ret void
}
define void @tgt(i32 noundef %x)  {
e:
  %r = call i32 (ptr, ...) @printf(ptr @s, i32 %x, i32 %x)
  call void @use(i32 2)
  ret void
}
declare void @use(i32)
declare i32 @printf(ptr, ...)
