; expect: not-correct
; why: A function of this type is not the one of the C library, so its call may do anything.
declare void @log(ptr)
define void @src(ptr noundef %p) {
  call void @log(ptr %p)
  ret void
}
define void @tgt(ptr noundef %p) nounwind willreturn {
  call void @log(ptr %p)
  ret void
}
