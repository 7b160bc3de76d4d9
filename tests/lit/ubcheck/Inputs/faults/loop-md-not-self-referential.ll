; expect: not-correct
; Not a loop ID, so no promise.
!0=!{!2,!1}
!2=!{}
!1=!{!"llvm.loop.mustprogress"}
define void @src(i1 noundef %c) {
  br label %l
l:
  br i1 %c,label %l,label %e,!llvm.loop !0
e:
  ret void
}
define void @tgt(i1 noundef %c) {
  ret void
}
