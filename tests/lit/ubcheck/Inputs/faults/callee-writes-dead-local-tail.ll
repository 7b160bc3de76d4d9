; expect: not-incorrect
; A write to a dead local is undefined in the source too.
declare void @w(ptr) memory(argmem: write) nounwind willreturn nosync

define void @src() {
  %a=alloca i64
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @w(ptr %a)
  ret void
}
define void @tgt() {
  %a=alloca i64
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  tail call void @w(ptr %a)
  ret void
}
