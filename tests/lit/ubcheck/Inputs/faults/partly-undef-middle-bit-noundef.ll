; expect: not-correct
; why: %x may have only some bits undef, so the source is defined, and each use picks afresh.

define i8 @src(i8 %x) {
  %m = and i8 %x, 129
  %c = icmp eq i8 %m, 0
  call void @llvm.assume(i1 %c)
  ret i8 0
}
define i8 @tgt(i8 noundef %x) {
  %m = and i8 %x, 129
  %c = icmp eq i8 %m, 0
  call void @llvm.assume(i1 %c)
  ret i8 0
}
