; expect: not-correct
; why: The C memcpy is undefined for overlapping objects.
declare ptr @memcpy(ptr,ptr,i64)
define void @src(ptr %p) {
  call void @llvm.memmove.p0.p0.i64(ptr %p,ptr %p,i64 2,i1 0)
  ret void
}
define void @tgt(ptr %p) {
  call ptr @memcpy(ptr %p,ptr %p,i64 2)
  ret void
}
