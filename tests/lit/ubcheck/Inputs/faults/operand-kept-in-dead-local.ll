; expect: not-incorrect
; The callee can only write the local, which dies.
declare void @w(ptr,ptr) memory(argmem: write) nounwind willreturn
define void @src(ptr %p) {
  %a=alloca ptr
  call void @w(ptr captures(none) %a,ptr readnone %p)
  ret void
}
define void @tgt(ptr captures(address) %p) {
  %a=alloca ptr
  call void @w(ptr captures(none) %a,ptr readnone %p)
  ret void
}
