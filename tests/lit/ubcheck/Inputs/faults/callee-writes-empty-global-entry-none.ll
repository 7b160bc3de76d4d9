; expect: not-incorrect
; Nothing can be written.
declare void @w(ptr) memory(argmem: write) nounwind willreturn nosync
@g=global [0 x i8] zeroinitializer

define void @src() {
  call void @w(ptr @g)
  ret void
}
define void @tgt() memory(none) {
  call void @w(ptr @g)
  ret void
}
