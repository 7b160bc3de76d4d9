; expect: not-correct
; Where null is valid, it is an address like any other, so a callee may create or free the object there.
; The target loads from it at a time when the source does not, which is then undefined.
declare void @n() nounwind willreturn

define i8 @src() null_pointer_is_valid {
  call void @n()
  %v = load i8, ptr null
  ret i8 %v
}

define i8 @tgt() null_pointer_is_valid {
  %w = load i8, ptr null
  call void @n()
  %v = load i8, ptr null
  ret i8 %v
}
