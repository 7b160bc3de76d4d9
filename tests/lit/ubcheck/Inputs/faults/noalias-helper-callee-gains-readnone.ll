; expect: not-incorrect
; any access would break noalias
@g = global i8 0
define void @h(ptr noalias %p) {
store i8 1, ptr %p
call void @use(ptr @g)
ret void
}
define void @k(ptr noalias %p) {
store i8 1, ptr %p
call void @use(ptr readnone @g)
ret void
}
define void @src() {
  call void @h(ptr @g)
  ret void
}
define void @tgt() {
  call void @k(ptr @g)
  ret void
}
declare void @use(ptr)
