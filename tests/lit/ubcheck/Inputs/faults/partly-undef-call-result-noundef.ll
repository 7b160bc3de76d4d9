; expect: not-correct
; why: The result may have only some bits undef, so the source is defined.
declare i8 @f()
define i8 @src() {
  %x = call i8 @f()
  %c = icmp ult i8 %x, 16
  call void @llvm.assume(i1 %c)
  ret i8 0
}
define i8 @tgt() {
  %x = call noundef i8 @f()
  %c = icmp ult i8 %x, 16
  call void @llvm.assume(i1 %c)
  ret i8 0
}
