; expect: not-incorrect
; printf ignores an excess operand.
@s = private unnamed_addr constant [4 x i8] c"hi!\00"

define i32 @src(ptr noundef %p) {
  %r = call i32 (ptr, ...) @printf(ptr @s, ptr %p)
  ret i32 %r
}
define i32 @tgt(ptr noundef captures(none) %p) {
  %r = call i32 (ptr, ...) @printf(ptr @s, ptr %p)
  ret i32 %r
}
declare i32 @printf(ptr,...)
