; expect: not-incorrect
; the helper left poison
define internal void @r(ptr dead_on_return %p) {
store i8 1, ptr %p
ret void
}
define void @src() {
  %a = alloca i8
  call void @r(ptr %a)
  call void @use(ptr %a)
  ret void
}
define void @tgt() {
  %a = alloca i8
  call void @r(ptr %a)
  call void @use(ptr %a) memory(readwrite, argmem: write)
  ret void
}
declare void @use(ptr)
