; expect: not-correct
; In a later LangRef, a pointer may outlive captures(address); only an access through it is undefined.

define void @src(ptr captures(address) %a, ptr %b) {
  store ptr %a, ptr %b
  ret void
}
define void @tgt(ptr captures(address) %a, ptr %b) {
  ret void
}
