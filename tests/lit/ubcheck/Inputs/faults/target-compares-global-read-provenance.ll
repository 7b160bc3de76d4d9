; expect: not-correct
; If %p is @g, the caller may write through the result only in the source.
@g = global i8 0

define ptr @src(ptr captures(address, read_provenance) dereferenceable(1) %p) {
  ret ptr @g
}
define ptr @tgt(ptr captures(address, read_provenance) dereferenceable(1) %p) {
  %c = icmp eq ptr %p, @g
  %s = select i1 %c, ptr %p, ptr @g
  ret ptr %s
}
