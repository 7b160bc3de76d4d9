; expect: not-incorrect
; The only place the callee can write is poison on return.
declare void @w(ptr,ptr) memory(argmem: write) nounwind willreturn nosync

define void @src(ptr dead_on_return %s,ptr %p) {
  call void @w(ptr %s,ptr readnone %p)
  ret void
}
define void @tgt(ptr dead_on_return %s,ptr captures(address) %p) {
  call void @w(ptr %s,ptr readnone %p)
  ret void
}
