; expect: not-correct
; why: Calling a function through a type that differs from its own passes or fetches values in other places, and is undefined.

define i32 @src(ptr noundef %f, i32 noundef %x) {
  call void %f(i32 %x)
  ret i32 0
}
define i32 @tgt(ptr noundef %f, i32 noundef %x) {
  %r = call [16 x i64] %f(i32 %x)
  ret i32 0
}
