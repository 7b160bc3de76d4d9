; expect: not-correct
; The callee may write through the pointer that it finds.
@g = external global ptr
declare void @f()
define void @src(ptr noundef readonly %p, ptr noundef %i) {
  %c = icmp eq ptr %p, %i
  call void @llvm.assume(i1 %c)
  store ptr %i, ptr @g
  call void @f()
  ret void
}
define void @tgt(ptr noundef readonly %p, ptr noundef %i) {
  store ptr %p, ptr @g
  call void @f()
  ret void
}
