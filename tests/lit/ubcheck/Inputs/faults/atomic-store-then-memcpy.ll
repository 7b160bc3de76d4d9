; expect: not-correct
; the copy races with atomic stores of another thread

define void @src(ptr %p, ptr noalias %q) {
  store atomic i32 1, ptr %p monotonic, align 4
  store i32 1, ptr %q
  ret void
}
define void @tgt(ptr %p, ptr noalias %q) {
  store atomic i32 1, ptr %p monotonic, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %p, i64 4, i1 false)
  ret void
}
