; expect: not-correct
; why: Introducing a store to a byte that might not otherwise be stored is not allowed, since it races with other threads.
@g = global i32 0
declare void @f() noreturn nounwind memory(inaccessiblemem: readwrite)
define void @src() {
  call void @f()
  unreachable
}
define void @tgt() {
  store i32 7, ptr @g
  call void @f()
  unreachable
}
