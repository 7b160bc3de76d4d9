; expect: not-incorrect
; The only place has no bytes.
declare void @w(ptr,ptr) memory(argmem: write) nounwind willreturn nosync
@g=global [0 x i8] zeroinitializer

define void @src(ptr %p) {
  call void @w(ptr @g,ptr readnone %p)
  ret void
}
define void @tgt(ptr captures(address) %p) {
  call void @w(ptr @g,ptr readnone %p)
  ret void
}
