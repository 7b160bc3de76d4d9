; expect: not-incorrect
; why: A call of a function that is memory(none), nounwind and willreturn may be dropped.
declare void @f()
define void @w() memory(none) nounwind willreturn {
call void @f()
ret void
}
define void @src() {
  call void @w()
  ret void
}
define void @tgt() {
  ret void
}
