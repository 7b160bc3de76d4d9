; expect: not-correct
; Two copies pick afresh, as two loads do.

define void @src(ptr %p) {
  %u=select i1 undef,i16 257,i16 0
  store i16 %u,ptr %p,align 1
  ret void
}
define void @tgt(ptr %p) {
  %a=alloca i16
  %u=select i1 undef,i16 257,i16 0
  store i16 %u,ptr %a
  %b=getelementptr i8,ptr %a,i64 1
  %q=getelementptr i8,ptr %p,i64 1
  call void @llvm.memcpy.p0.p0.i64(ptr %p,ptr %a,i64 1,i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %q,ptr %b,i64 1,i1 false)
  ret void
}
