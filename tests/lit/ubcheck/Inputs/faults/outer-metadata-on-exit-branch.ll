; expect: incorrect
; Metadata on a branch that is no latch promises nothing.
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}

define void @src(i1 noundef %c) {
  br i1 %c, label %l, label %d, !llvm.loop !0
l:
  br label %l
d:
  ret void
}
define void @tgt(i1 noundef %c) {
  ret void
}
