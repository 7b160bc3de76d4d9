; expect: not-correct
; The callee may write that memory through another pointer.
@g = global i32 0
@g2 = global i32 0

define void @src(ptr noalias dereferenceable(1) %p) {
  %d = load i8, ptr @g
  call void @f()
  ret void
}
define void @tgt(ptr noalias dereferenceable(1) %p) {
  %v = load i8, ptr %p
  call void @f()
  ret void
}
declare void @f()
