; expect: not-incorrect
; reading a constant is allowed under argmem: none
@g = constant i32 1

define void @src() {
  call void @use(ptr @g)
  ret void
}
define void @tgt() {
  call void @use(ptr @g) memory(readwrite, argmem: none)
  ret void
}
declare void @use(ptr)
