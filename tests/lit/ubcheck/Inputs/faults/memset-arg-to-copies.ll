; expect: not-correct
; memset ties, copies do not.

define void @src(ptr %p,i8 %x) {
  call void @llvm.memset.p0.i64(ptr %p,i8 %x,i64 2,i1 false)
  ret void
}
define void @tgt(ptr %p,i8 %x) {
  %c=getelementptr i8,ptr %p,i64 1
  store i8 %x,ptr %p
  call void @llvm.memcpy.p0.p0.i64(ptr %c,ptr %p,i64 1,i1 false)
  ret void
}
