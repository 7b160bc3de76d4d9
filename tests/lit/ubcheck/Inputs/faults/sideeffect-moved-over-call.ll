; expect: not-incorrect
; llvm.sideeffect does nothing.

define void @src() {
  call void @f()
  call void @llvm.sideeffect()
  ret void
}
define void @tgt() {
  call void @llvm.sideeffect()
  call void @f()
  ret void
}
declare void @f()
