; expect: not-correct
; why: Introducing a store to a byte that might not otherwise be stored is not allowed.
@g = global i32 0
declare void @f() nounwind memory(inaccessiblemem: readwrite)
define void @src() {
  call void @f()
  store i32 7, ptr @g
  ret void
}
define void @tgt() {
  store i32 7, ptr @g
  call void @f()
  ret void
}
