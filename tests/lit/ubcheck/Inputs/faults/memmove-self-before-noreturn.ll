; expect: not-correct
; why: Introducing a store to a byte that might not otherwise be stored is not allowed.
@g = global i32 0
declare void @f() noreturn nounwind
define void @src() {
  call void @f()
  unreachable
}
define void @tgt() {
  call void @llvm.memmove.p0.p0.i64(ptr @g, ptr @g, i64 4, i1 false)
  call void @f()
  unreachable
}
