; expect: not-incorrect
; Not in the LangRef; by the C standard the source is undefined: the flag 0 with c (7.21.6.1p6).
@s = private constant [10 x i8] c"%--0c %d\0A\00"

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
