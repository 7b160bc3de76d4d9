; expect: not-incorrect
; A write to a dead local is undefined in the source too.
declare void @w(ptr,ptr) memory(argmem: write) nounwind willreturn nosync

define void @src() {
  %a=alloca i64
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @w(ptr %a,ptr null)
  ret void
}
define void @tgt() {
  %a=alloca i64
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @w(ptr readonly %a,ptr null)
  ret void
}
