; expect: not-correct
; @f may unmap the object at null.

define ptr @src() null_pointer_is_valid {
  %v = load i8, ptr null
  call void @f()
  ret ptr null
}
define dereferenceable(1) ptr @tgt() null_pointer_is_valid {
  call void @f()
  ret ptr null
}
declare void @f()
