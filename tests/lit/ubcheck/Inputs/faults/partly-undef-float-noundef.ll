; expect: not-correct
; why: %x may have only some bits undef, so the source is defined, and each use picks afresh.

define i8 @src(float %x) {
  %c = fcmp olt float %x, 1.0
  call void @llvm.assume(i1 %c)
  ret i8 0
}
define i8 @tgt(float noundef %x) {
  %c = fcmp olt float %x, 1.0
  call void @llvm.assume(i1 %c)
  ret i8 0
}
