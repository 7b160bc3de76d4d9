; expect: not-correct
; @keep keeps the pointer and @f writes through it.
@g = global i8 0
declare void @keep(ptr) memory(write, argmem: none)
define void @src(ptr dereferenceable(1) %p) memory(readwrite, argmem: none) {
  %c = icmp eq ptr %p, @g
  call void @llvm.assume(i1 %c)
  call void @keep(ptr @g)
  call void @f()
  ret void
}
define void @tgt(ptr dereferenceable(1) %p) memory(readwrite, argmem: none) {
  call void @keep(ptr %p)
  call void @f()
  ret void
}
declare void @f()
