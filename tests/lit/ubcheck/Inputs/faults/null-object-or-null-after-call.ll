; expect: not-correct
; @f may unmap the page at null.

define ptr @src() null_pointer_is_valid {
  %p = getelementptr i8, ptr null, i64 8
  %v = load i8, ptr %p
  call void @f()
  ret ptr %p
}
define dereferenceable_or_null(1) ptr @tgt() null_pointer_is_valid {
  %p = getelementptr i8, ptr null, i64 8
  call void @f()
  ret ptr %p
}
declare void @f()
