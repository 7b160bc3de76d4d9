; expect: not-incorrect
; printf reads the string of %s, and learns nothing of its address.
@s = private unnamed_addr constant [4 x i8] c"%s!\00"

define i32 @src(ptr noundef %p) {
  %r = call i32 (ptr, ...) @printf(ptr @s, ptr %p)
  ret i32 %r
}
define i32 @tgt(ptr noundef captures(provenance) %p) {
  %r = call i32 (ptr, ...) @printf(ptr @s, ptr %p)
  ret i32 %r
}
declare i32 @printf(ptr,...)
