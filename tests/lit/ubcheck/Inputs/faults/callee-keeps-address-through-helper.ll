; expect: not-correct
; @note may write the address to a global.
declare void @note(ptr captures(address)) nounwind willreturn
define void @h(ptr %p) {
  call void @note(ptr %p)
  ret void
}

define void @src(ptr %p) {
  call void @h(ptr %p)
  ret void
}
define void @tgt(ptr captures(none) %p) {
  call void @h(ptr %p)
  ret void
}
