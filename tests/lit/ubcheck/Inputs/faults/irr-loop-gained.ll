; expect: incorrect
; !irr_loop outside an irreducible loop header is undefined.
!0 = !{!"loop_header_weight", i64 100}
define i32 @src() {
  br label %n
n:
  ret i32 0
}
define i32 @tgt() {
  br label %n, !irr_loop !0
n:
  ret i32 0
}
