; expect: not-incorrect
; No byte can be written through an empty global.
declare void @w(ptr,ptr) memory(argmem: write) nounwind willreturn nosync
@g=global [0 x i8] zeroinitializer

define void @src() {
  call void @w(ptr @g,ptr null)
  ret void
}
define void @tgt() {
  call void @w(ptr readonly @g,ptr null)
  ret void
}
