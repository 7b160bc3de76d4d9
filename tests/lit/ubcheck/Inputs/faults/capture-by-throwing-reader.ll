; expect: not-correct
; A callee that only reads may throw its operand.
declare void @rd(ptr) memory(read) willreturn
define void @src(ptr %p) {
  call void @rd(ptr %p)
  ret void
}
define void @tgt(ptr captures(address) %p) {
  call void @rd(ptr %p)
  ret void
}
