; expect: not-correct
; why: A function of this type is not the one of the C library, so its call may do anything.
declare i32 @trunc(ptr, i64)
define void @src(ptr noundef %p) {
  call i32 @trunc(ptr %p, i64 0)
  ret void
}
define void @tgt(ptr noundef %p) {
  ret void
}
