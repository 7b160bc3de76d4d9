; expect: not-incorrect
; all that the callee can read is poison already

define void @src() {
  %a = alloca i8
  store i8 poison, ptr %a
  call void @use(ptr %a)
  ret void
}
define void @tgt() {
  %a = alloca i8
  store i8 poison, ptr %a
  call void @use(ptr %a) memory(readwrite, argmem: write)
  ret void
}
declare void @use(ptr)
