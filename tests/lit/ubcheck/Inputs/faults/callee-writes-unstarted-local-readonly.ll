; expect: not-incorrect
; A write before lifetime.start is undefined in the source too.
declare void @w(ptr) memory(argmem: write) nounwind willreturn nosync

define void @src() {
  %a=alloca i64
  call void @w(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %a)
  ret void
}
define void @tgt() {
  %a=alloca i64
  call void @w(ptr readonly %a)
  call void @llvm.lifetime.start.p0(ptr %a)
  ret void
}
