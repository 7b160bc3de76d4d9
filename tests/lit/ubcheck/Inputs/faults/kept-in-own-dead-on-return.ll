; expect: not-incorrect
; The only place the callee can write is poison on return.
declare void @w(ptr,ptr) memory(argmem: write) nounwind willreturn nosync

define void @src(ptr dead_on_return %p) {
  call void @w(ptr %p,ptr null)
  ret void
}
define void @tgt(ptr dead_on_return captures(address) %p) {
  call void @w(ptr %p,ptr null)
  ret void
}
