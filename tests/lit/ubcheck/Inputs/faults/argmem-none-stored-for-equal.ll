; expect: not-correct
; @f may write through the pointer in @s, which is argument memory only in the target.
@g = global i8 0
@s = global ptr null
define void @src(ptr dereferenceable(1) %p) memory(readwrite, argmem: none) {
  %c = icmp eq ptr %p, @g
  call void @llvm.assume(i1 %c)
  store ptr @g, ptr @s
  call void @f()
  ret void
}
define void @tgt(ptr dereferenceable(1) %p) memory(readwrite, argmem: none) {
  store ptr %p, ptr @s
  call void @f()
  ret void
}
declare void @f()
