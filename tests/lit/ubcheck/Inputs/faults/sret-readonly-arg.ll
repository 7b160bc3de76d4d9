; expect: not-correct
; Stores to an sret slot may be assumed not to trap; %p may be read-only.
define void @h(ptr sret(i8) %a) { ret void }
define void @src(ptr dereferenceable(1) %p) {
  ret void
}
define void @tgt(ptr dereferenceable(1) %p) {
  call void @h(ptr sret(i8) %p)
  ret void
}
