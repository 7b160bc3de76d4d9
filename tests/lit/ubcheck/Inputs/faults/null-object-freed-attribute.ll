; expect: not-correct
; @f may unmap the object at null.

define void @src() null_pointer_is_valid {
  %v = load i8, ptr null
  call void @f()
  call void @use(ptr null)
  ret void
}
define void @tgt() null_pointer_is_valid {
  call void @f()
  call void @use(ptr dereferenceable(1) null)
  ret void
}
declare void @f()
declare void @use(ptr)
