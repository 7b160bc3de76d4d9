; expect: not-correct
; why: Introducing a store to a byte that might not otherwise be stored is not allowed.
@g = global i32 0
define void @src() {
  call void @llvm.trap()
  unreachable
}
define void @tgt() {
  store i32 7, ptr @g
  call void @llvm.trap()
  unreachable
}
