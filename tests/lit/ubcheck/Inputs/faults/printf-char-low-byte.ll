; expect: not-incorrect
; why: %c converts its argument to unsigned char.
declare i32 @printf(ptr, ...)
declare i32 @puts(ptr)
@s = constant [4 x i8] c"a%c\00"
define void @src(i32 noundef %x) {
  call i32 (ptr, ...) @printf(ptr @s, i32 %x)
  ret void
}
define void @tgt(i32 noundef %x) {
  %y = and i32 %x, 255
  call i32 (ptr, ...) @printf(ptr @s, i32 %y)
  ret void
}
