; expect: not-correct
; Only the target leaves the address of %p where the caller reads it.

define void @src(ptr noundef captures(ret: address, provenance) %p, ptr noundef %o) {
  store ptr poison, ptr %o
  ret void
}
define void @tgt(ptr noundef captures(provenance) %p, ptr noundef %o) {
  store ptr %p, ptr %o
  ret void
}
