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

; This tells whether the address is 4096.
; expect: not-correct
define i1 @src_moved(ptr %p) {
  %moved = getelementptr i8, ptr %p, i64 -4096
  %frozen = freeze ptr %moved
  %c = icmp eq ptr %frozen, null
  ret i1 %c
}
define i1 @tgt_moved(ptr captures(address_is_null) %p) {
  %moved = getelementptr i8, ptr %p, i64 -4096
  %frozen = freeze ptr %moved
  %c = icmp eq ptr %frozen, null
  ret i1 %c
}

; expect: correct
define i1 @src_above(ptr %p) {
  %c = icmp ugt ptr %p, null
  ret i1 %c
}
define i1 @tgt_above(ptr captures(address_is_null) %p) {
  %c = icmp ugt ptr %p, null
  ret i1 %c
}
