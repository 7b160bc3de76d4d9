; expect: not-correct
; why: Calling a function through a type that differs from its own passes or fetches values in other places, and is undefined.

define i32 @src(ptr noundef %f, i32 noundef %x) {
  call void %f(i32 1, i32 2)
  ret i32 0
}
define i32 @tgt(ptr noundef %f, i32 noundef %x) {
  call void %f(<2 x i32> <i32 1, i32 2>)
  ret i32 0
}
