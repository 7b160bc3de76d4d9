; expect: not-incorrect
; An empty local cannot be accessed.
declare void @w(ptr,ptr) memory(argmem: write) nounwind willreturn nosync

define void @src() {
  %a=alloca [0 x i8]
  call void @w(ptr %a,ptr null)
  ret void
}
define void @tgt() {
  %a=alloca [0 x i8]
  tail call void @w(ptr %a,ptr null)
  ret void
}
