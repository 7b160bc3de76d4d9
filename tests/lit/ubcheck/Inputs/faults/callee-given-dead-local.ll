; expect: correct
; No callee can read a local outside its lifetime.
declare void @f(ptr)
define void @src() {
  %a = alloca i32
  call void @llvm.lifetime.start(ptr %a)
  store i32 1, ptr %a
  call void @llvm.lifetime.end(ptr %a)
  call void @f(ptr %a)
  ret void
}
define void @tgt() {
  %a = alloca i32
  call void @llvm.lifetime.start(ptr %a)
  call void @llvm.lifetime.end(ptr %a)
  call void @f(ptr %a)
  ret void
}
