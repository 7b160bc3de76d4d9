; expect: not-correct
; @note may write what it learns of the address to a global.
declare void @note(ptr captures(address_is_null)) nounwind willreturn
define void @src(ptr %p) {
  call void @note(ptr %p)
  ret void
}
define void @tgt(ptr captures(none) %p) {
  call void @note(ptr %p)
  ret void
}
