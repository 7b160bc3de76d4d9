; expect: not-incorrect
; why: C evaluates and otherwise ignores excess arguments of printf.
declare i32 @printf(ptr, ...)
declare i32 @puts(ptr)
@s = constant [3 x i8] c"ab\00"
define void @src() {
  call i32 (ptr, ...) @printf(ptr @s, i32 1)
  ret void
}
define void @tgt() {
  call i32 (ptr, ...) @printf(ptr @s, i32 2)
  ret void
}
