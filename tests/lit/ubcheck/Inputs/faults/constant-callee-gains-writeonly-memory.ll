; expect: not-incorrect
; reading a constant is no effect
@g = constant i32 1
declare void @u(ptr)
define void @src() {
  call void @u(ptr @g) memory(argmem: readwrite)
  ret void
}
define void @tgt() {
  call void @u(ptr @g) memory(none)
  ret void
}
