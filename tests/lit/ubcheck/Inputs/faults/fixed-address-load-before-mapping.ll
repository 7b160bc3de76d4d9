; expect: not-correct
; why: The call may create the object at that address, so the earlier load is undefined.
declare void @grow(ptr) nounwind willreturn
define i8 @src() {
  call void @grow(ptr null)
  %v = load i8, ptr inttoptr (i64 65536 to ptr)
  ret i8 %v
}
define i8 @tgt() {
  %u = load i8, ptr inttoptr (i64 65536 to ptr)
  call void @grow(ptr null)
  %v = load i8, ptr inttoptr (i64 65536 to ptr)
  ret i8 %v
}
