; expect: not-correct
; @note may keep the address that it is given.
declare void @note(ptr captures(address)) nounwind willreturn
define void @src(ptr noundef captures(none) %p) {
  call void @note(ptr poison)
  ret void
}
define void @tgt(ptr noundef captures(none) %p) {
  call void @note(ptr %p)
  ret void
}
