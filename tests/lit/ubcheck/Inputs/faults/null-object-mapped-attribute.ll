; expect: not-correct
; @f may be what maps the object at null.
declare void @f() nounwind willreturn
declare void @use(ptr) nounwind willreturn
define void @src() null_pointer_is_valid {
  call void @use(ptr null)
  call void @f()
  %v = load i8, ptr null
  ret void
}
define void @tgt() null_pointer_is_valid {
  call void @use(ptr dereferenceable(1) null)
  call void @f()
  ret void
}
