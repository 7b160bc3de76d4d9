; expect: not-correct
; why: A call with another calling convention than the callee is undefined.

define i32 @src(ptr noundef %f, i32 noundef %x) {
  call void %f(i32 1)
  ret i32 0
}
define i32 @tgt(ptr noundef %f, i32 noundef %x) {
  call fastcc void %f({i32} {i32 1})
  ret i32 0
}
