; expect: not-incorrect
; a write would break noalias
@g = global i8 0
define void @src(ptr noalias %p) {
  %c = icmp eq ptr %p, @g
  call void @llvm.assume(i1 %c)
  store i8 1, ptr %p
  call void @use(ptr @g)
  ret void
}
define void @tgt(ptr noalias %p) {
  %c = icmp eq ptr %p, @g
  call void @llvm.assume(i1 %c)
  store i8 1, ptr %p
  call void @use(ptr readonly @g)
  ret void
}
declare void @use(ptr)
