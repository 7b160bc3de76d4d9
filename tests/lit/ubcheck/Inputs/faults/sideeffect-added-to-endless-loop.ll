; expect: correct
; The LangRef names this use.
define void @src() {
  br label %l
l:
  br label %l
}
define void @tgt() {
  br label %l
l:
  call void @llvm.sideeffect()
  br label %l
}
