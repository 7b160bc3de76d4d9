; expect: not-incorrect
; No byte can be read.
declare void @r(ptr) memory(argmem: read) nounwind willreturn nosync
@g=global [0 x i8] zeroinitializer

define void @src() {
  call void @r(ptr @g)
  ret void
}
define void @tgt() {
  call void @r(ptr readnone @g)
  ret void
}
