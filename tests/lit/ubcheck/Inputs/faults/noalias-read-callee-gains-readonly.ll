; expect: not-incorrect
; a write would break noalias
@g = global i8 0
define i8 @src(ptr noalias %p) {
  %c = icmp eq ptr %p, @g
  call void @llvm.assume(i1 %c)
  %v = load i8, ptr %p
  call void @use(ptr @g)
  ret i8 %v
}
define i8 @tgt(ptr noalias %p) {
  %v = load i8, ptr %p
  call void @use(ptr readonly @g)
  ret i8 %v
}
declare void @use(ptr)
