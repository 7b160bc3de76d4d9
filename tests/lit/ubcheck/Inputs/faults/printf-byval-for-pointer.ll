; expect: not-incorrect
; Not in the LangRef; by the C standard the source is undefined: the operand is not of the type that its conversion takes (7.21.6.1p9).
@s = private constant [7 x i8] c"%p %d\0A\00"

define void @src(ptr %p)  {
e:
  %r = call i32 (ptr, ...) @printf(ptr @s, ptr byval(i64) %p, i32 1)
  ret void
}
define void @tgt(ptr %p)  {
e:
  %r = call i32 (ptr, ...) @printf(ptr @s, ptr byval(i64) %p, i32 2)
  ret void
}
declare i32 @printf(ptr, ...)
