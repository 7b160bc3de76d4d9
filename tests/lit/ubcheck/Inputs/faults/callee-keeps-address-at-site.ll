; expect: not-correct
; @note may write the address to a global.
declare void @note(ptr) nounwind willreturn
define void @src(ptr %p) {
  call void @note(ptr captures(address) %p)
  ret void
}
define void @tgt(ptr captures(none) %p) {
  call void @note(ptr captures(address) %p)
  ret void
}
