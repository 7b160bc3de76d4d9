; expect: incorrect
; llvm.memcpy allows %p == %q; the noalias parameters of @memcpy do not.
@a = global i8 0
@b = global i8 0
declare ptr @memcpy(ptr noalias, ptr noalias, i64)
define void @src(ptr %p, ptr %q) {
  call ptr @memcpy(ptr @a, ptr @b, i64 1)
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false)
  ret void
}
define void @tgt(ptr %p, ptr %q) {
  call ptr @memcpy(ptr @a, ptr @b, i64 1)
  call ptr @memcpy(ptr %p, ptr %q, i64 4)
  ret void
}
