; expect: not-correct
; @f may unmap the page at null.

define void @src() null_pointer_is_valid {
  %p = getelementptr i8, ptr null, i64 8
  %v = load i8, ptr %p
  call void @f()
  call void @use(ptr %p)
  ret void
}
define void @tgt() null_pointer_is_valid {
  %p = getelementptr i8, ptr null, i64 8
  call void @f()
  call void @use(ptr dereferenceable_or_null(1) %p)
  ret void
}
declare void @f()
declare void @use(ptr)
