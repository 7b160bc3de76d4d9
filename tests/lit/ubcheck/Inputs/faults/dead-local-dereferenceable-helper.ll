; expect: not-incorrect
; A load from a dead local does not trap.
define void @h(ptr %p) {
ret void
}

define i8 @src() {
  %a = alloca i8
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @h(ptr %a)
  ret i8 0
}
define i8 @tgt() {
  %a = alloca i8
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @h(ptr dereferenceable(1) %a)
  ret i8 0
}
