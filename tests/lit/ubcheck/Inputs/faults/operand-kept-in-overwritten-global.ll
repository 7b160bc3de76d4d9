; expect: not-incorrect
; The only place that the callee can write is overwritten.
@g=global ptr null
declare void @w(ptr,ptr) memory(argmem: write) nounwind willreturn nosync
define void @src(ptr %p) {
  call void @w(ptr @g,ptr readnone %p)
  store ptr null,ptr @g
  ret void
}
define void @tgt(ptr captures(address) %p) {
  call void @w(ptr @g,ptr readnone %p)
  store ptr null,ptr @g
  ret void
}
