; expect: not-correct
; The dynamic linker may put another definition in its place.
@g = constant i32 5
define i32 @src() {
  %r = load i32, ptr @g
  ret i32 %r
}
define i32 @tgt() {
  ret i32 5
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"SemanticInterposition", i32 1}
