; expect: not-incorrect
; fprintf learns nothing of the address of a string.
@s = private unnamed_addr constant [4 x i8] c"%s!\00"

define i32 @src(ptr noundef %o, ptr noundef %p) {
  %r = call i32 (ptr, ptr, ...) @fprintf(ptr %o, ptr @s, ptr %p)
  ret i32 %r
}
define i32 @tgt(ptr noundef %o, ptr noundef captures(none) %p) {
  %r = call i32 (ptr, ptr, ...) @fprintf(ptr %o, ptr @s, ptr %p)
  ret i32 %r
}
declare i32 @fprintf(ptr,ptr,...)
