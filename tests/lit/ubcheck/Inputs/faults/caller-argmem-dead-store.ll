; expect: not-incorrect
; why: The helper reads only argument memory and has no argument, so the first store is dead.
@g = global i8 0
declare void @f()
define void @w() memory(argmem: read) nounwind willreturn {
call void @f()
ret void
}
define void @src() {
  store i8 1, ptr @g
  call void @w()
  store i8 2, ptr @g
  ret void
}
define void @tgt() {
  call void @w()
  store i8 2, ptr @g
  ret void
}
