; expect: not-incorrect
; why: The caller's attributes make any effect of the callee undefined, so the call may go.
declare void @f()
define void @src() memory(read) nounwind willreturn nosync {
  call void @f()
  ret void
}
define void @tgt() memory(read) nounwind willreturn nosync {
  ret void
}
