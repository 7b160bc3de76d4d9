; expect: not-correct
; The callee may write that memory through another pointer.

define void @src(ptr noalias dereferenceable(4) %p) {
  call void @f()
  ret void
}
define void @tgt(ptr noalias dereferenceable(4) %p) {
  %a = alloca i32
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %p, i64 4, i1 false)
  call void @f()
  ret void
}
declare void @f()
