; expect: not-incorrect
; Not in the LangRef; by the C standard the source is undefined: the operand is not of the type that its conversion takes (7.21.6.1p9).
target triple = "x86_64-unknown-uefi"
@s = private constant [5 x i8] c"%ld\0A\00"

define void @src()  {
e:
  %r = call i32 (ptr, ...) @printf(ptr @s, i64 1)
  ret void
}
define void @tgt()  {
e:
  %r = call i32 (ptr, ...) @printf(ptr @s, i64 4294967297)
  ret void
}
declare i32 @printf(ptr, ...)
