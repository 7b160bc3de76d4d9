; expect: not-correct
; why: The loaded byte may have only some bits undef, so the source is defined.

define i8 @src(ptr %p) {
  %x = load i8, ptr %p
  %c = icmp ult i8 %x, 16
  call void @llvm.assume(i1 %c)
  ret i8 0
}
define i8 @tgt(ptr %p) {
  %x = load i8, ptr %p, !noundef !{}
  %c = icmp ult i8 %x, 16
  call void @llvm.assume(i1 %c)
  ret i8 0
}
