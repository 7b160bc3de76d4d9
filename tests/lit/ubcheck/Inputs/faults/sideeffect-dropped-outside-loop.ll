; expect: not-incorrect
; why: llvm.sideeffect performs no operation, and only keeps loops from being assumed to end.

define void @src() {
  call void @llvm.sideeffect()
  call void @llvm.sideeffect()
  ret void
}
define void @tgt() {
  call void @llvm.sideeffect()
  ret void
}
