; expect: not-incorrect
; a read gives poison either way

define void @src() {
  %a = alloca i32
  store i32 poison, ptr %a
  call void @use(ptr %a)
  ret void
}
define void @tgt() {
  %a = alloca i32
  store i32 poison, ptr %a
  call void @use(ptr writeonly %a)
  ret void
}
declare void @use(ptr)
