; The LangRef does not say whether poison that depends on an address captures it.
; expect: unknown
define i1 @src(ptr %p) {
  %c = icmp samesign eq ptr %p, null
  ret i1 %c
}
define i1 @tgt(ptr captures(address_is_null) %p) {
  %c = icmp samesign eq ptr %p, null
  ret i1 %c
}

; expect: incorrect
define i1 @src_none(ptr %p) {
  %c = icmp samesign eq ptr %p, null
  ret i1 %c
}
define i1 @tgt_none(ptr captures(none) %p) {
  %c = icmp samesign eq ptr %p, null
  ret i1 %c
}
