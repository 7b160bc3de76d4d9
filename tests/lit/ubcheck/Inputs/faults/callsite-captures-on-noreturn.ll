; expect: not-incorrect
; Nothing comes after the call.
declare void @die(ptr) noreturn nounwind nosync
define void @src(ptr %p) {
  call void @die(ptr %p)
  unreachable
}
define void @tgt(ptr %p) {
  call void @die(ptr captures(address) %p)
  unreachable
}
