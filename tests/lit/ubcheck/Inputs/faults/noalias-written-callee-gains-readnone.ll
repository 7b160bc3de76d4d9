; expect: not-incorrect
; any access would break noalias
@g = global i8 0
define void @src(ptr noalias %p) {
  %c = icmp eq ptr %p, @g
  call void @llvm.assume(i1 %c)
  store i8 1, ptr %p
  call void @use(ptr @g)
  ret void
}
define void @tgt(ptr noalias %p) {
  store i8 1, ptr %p
  call void @use(ptr readnone @g)
  ret void
}
declare void @use(ptr)
