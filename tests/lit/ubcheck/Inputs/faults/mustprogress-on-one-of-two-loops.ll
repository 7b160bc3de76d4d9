; expect: incorrect
; The first loop ends; the second need not.
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}

define void @src(i1 noundef %c) {
  br label %a
a:
  br i1 false, label %a, label %b, !llvm.loop !0
b:
  br i1 %c, label %b, label %d
d:
  ret void
}
define void @tgt(i1 noundef %c) {
  ret void
}
