; expect: not-correct
; The callee gets %p for null, and is newly bound by its promise.

define void @src(ptr dead_on_return dereferenceable(1) %p) null_pointer_is_valid {
  %c = icmp eq ptr %p, null
  call void @llvm.assume(i1 %c)
  call void @use(ptr null)
  ret void
}
define void @tgt(ptr dead_on_return dereferenceable(1) %p) null_pointer_is_valid {
  %c = icmp eq ptr %p, null
  call void @llvm.assume(i1 %c)
  call void @use(ptr %p)
  ret void
}
declare void @use(ptr)
