; expect: not-correct
; If %p is @g, what @use writes is lost only in the target.
@g = global i8 0
declare void @use(ptr) nofree nosync nounwind willreturn memory(argmem: write)
define void @src(ptr dead_on_return dereferenceable(1) %p) {
  call void @use(ptr @g)
  ret void
}
define void @tgt(ptr dead_on_return dereferenceable(1) %p) {
  %c = icmp eq ptr %p, @g
  %s = select i1 %c, ptr %p, ptr @g
  call void @use(ptr %s)
  ret void
}
