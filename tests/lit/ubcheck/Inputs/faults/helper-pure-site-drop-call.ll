; expect: not-incorrect
; why: A call that is memory(none), nounwind and willreturn may be dropped.
declare void @f()
define void @w() {
call void @f()
ret void
}
define void @src() {
  call void @w() memory(none) nounwind willreturn
  ret void
}
define void @tgt() {
  ret void
}
