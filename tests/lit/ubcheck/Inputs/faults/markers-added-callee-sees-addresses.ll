; expect: not-correct
; why: With disjoint lifetimes the locals may share an address, which the callee can see.
declare void @f(ptr captures(address))
define void @src() {
  %a = alloca i8
  %b = alloca i8
  call void @f(ptr %a)
  call void @f(ptr %b)
  ret void
}
define void @tgt() {
  %a = alloca i8
  %b = alloca i8
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @f(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @f(ptr %b)
  call void @llvm.lifetime.end.p0(ptr %b)
  ret void
}
