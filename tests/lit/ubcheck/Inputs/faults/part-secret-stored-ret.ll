; expect: not-correct
; Only the target leaves the address of %p in @g, which it promises not to capture.
@g = global ptr null

define void @src(ptr noundef captures(ret: address, provenance) %p) {
  store ptr poison, ptr @g
  ret void
}
define void @tgt(ptr noundef captures(provenance) %p) {
  store ptr %p, ptr @g
  ret void
}
