; expect: not-correct
; why: Introducing a store to a byte that might not otherwise be stored is not allowed.
@g = global i32 0
declare void @f() noreturn nounwind
define void @src() {
  %o = load i32, ptr @g, !noundef !{}
  call void @f()
  unreachable
}
define void @tgt() {
  %o = load i32, ptr @g, !noundef !{}
  store i32 %o, ptr @g
  call void @f()
  unreachable
}
