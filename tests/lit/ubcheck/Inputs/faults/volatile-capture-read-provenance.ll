; expect: not-incorrect
; a volatile access captures all provenance

define i32 @src(ptr captures(address, read_provenance) %p) {
  store volatile i8 0, ptr %p
  ret i32 0
}
define i32 @tgt(ptr captures(address, read_provenance) %p) {
  store volatile i8 0, ptr %p
  ret i32 1
}
