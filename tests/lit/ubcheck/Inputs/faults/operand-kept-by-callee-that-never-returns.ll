; expect: not-incorrect
; The function never returns or unwinds, so no access happens after it.
declare void @die(ptr) noreturn nounwind nosync
define void @src(ptr %p) {
  call void @die(ptr %p)
  unreachable
}
define void @tgt(ptr captures(address) %p) {
  call void @die(ptr %p)
  unreachable
}
