; expect: not-incorrect
; no access through the copy can follow the call

define void @src() {
  %a = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @use(ptr %a)
  ret void
}
define void @tgt() {
  %a = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @use(ptr captures(address) %a)
  ret void
}
declare void @use(ptr)
