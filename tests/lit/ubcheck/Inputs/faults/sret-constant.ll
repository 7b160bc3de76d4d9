; expect: not-correct
; Stores to an sret slot may be assumed not to trap; a constant is no such slot.
@k = constant i8 0
define void @h(ptr sret(i8) %a) { ret void }
define void @src() {
  ret void
}
define void @tgt() {
  call void @h(ptr sret(i8) @k)
  ret void
}
