; expect: not-correct
; argmem: none allows the read, readnone does not
@g = constant i32 1
declare void @u(ptr) memory(inaccessiblemem: readwrite)
define void @src() {
  call void @u(ptr @g)
  ret void
}
define void @tgt() {
  call void @u(ptr readnone @g)
  ret void
}
