; expect: not-incorrect
; A write to a popped local is undefined in the source too.
declare void @w(ptr) memory(argmem: write) nounwind willreturn nosync
define internal ptr @h() {
  %a=alloca i64
  ret ptr %a
}

define void @src() {
  %a=call ptr @h()
  call void @w(ptr %a)
  ret void
}
define void @tgt() {
  %a=call ptr @h()
  call void @w(ptr readonly %a)
  ret void
}
