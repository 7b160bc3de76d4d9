; expect: not-correct
; the target returns the address, and only the provenance may be captured

define ptr @src(ptr captures(provenance) %p) {
ret ptr poison
}
define ptr @tgt(ptr captures(provenance) %p) {
ret ptr %p
}
