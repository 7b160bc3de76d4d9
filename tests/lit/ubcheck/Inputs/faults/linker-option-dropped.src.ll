; expect: not-correct
define void @f() {
  ret void
}
!llvm.linker.options = !{!0}
!0 = !{!"-lm"}
