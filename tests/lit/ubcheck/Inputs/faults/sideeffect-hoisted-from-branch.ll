; expect: not-incorrect
; llvm.sideeffect does nothing.

define void @src(i1 noundef %c) {
  br i1 %c, label %a, label %b
a:
  call void @llvm.sideeffect()
  ret void
b:
  ret void
}
define void @tgt(i1 noundef %c) {
  call void @llvm.sideeffect()
  ret void
}
