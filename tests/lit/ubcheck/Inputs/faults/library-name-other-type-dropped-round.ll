; expect: not-correct
; why: A function of this type is not the one of the C library, so its call may do anything.
declare void @round(ptr)
define void @src(ptr noundef %p) {
  call void @round(ptr %p)
  ret void
}
define void @tgt(ptr noundef %p) {
  ret void
}
