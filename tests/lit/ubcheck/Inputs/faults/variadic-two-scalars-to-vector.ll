; expect: not-correct
; why: Two variable arguments are not one vector argument.
declare void @v(i32, ...)
define void @src() {
  call void (i32, ...) @v(i32 1, i32 2, i32 3)
  ret void
}
define void @tgt() {
  call void (i32, ...) @v(i32 1, <2 x i32> <i32 2, i32 3>)
  ret void
}
