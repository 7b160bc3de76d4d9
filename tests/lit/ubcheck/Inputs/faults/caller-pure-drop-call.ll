; expect: not-incorrect
; why: The caller's attributes make any effect of the callee undefined, so the call may go.
declare void @f()
define void @src() memory(none) nounwind willreturn {
  call void @f()
  ret void
}
define void @tgt() memory(none) nounwind willreturn {
  ret void
}
