; expect: correct
; llvm.sideeffect does nothing.
define i32 @src() {
  ret i32 0
}
define i32 @tgt() {
  call void @llvm.sideeffect()
  ret i32 0
}
