; expect: not-correct
; why: %x may have only some bits undef, so the source is defined, and each use picks afresh.

define i8 @src(i8 %x) {
  %c = icmp ult i8 %x, 16
  call void @llvm.assume(i1 %c)
  ret i8 %x
}
define noundef i8 @tgt(i8 %x) {
  %c = icmp ult i8 %x, 16
  call void @llvm.assume(i1 %c)
  ret i8 %x
}
