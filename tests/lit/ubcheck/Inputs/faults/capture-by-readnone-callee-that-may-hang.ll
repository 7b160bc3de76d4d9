; expect: incorrect
; Pointer Capture, rule 3: whether @f returns may depend on the address.
declare void @f(ptr) nounwind memory(none)
define void @src(ptr  %p) {
  call void @f(ptr captures(address) %p)
  ret void
}
define void @tgt(ptr captures(none) %p) {
  call void @f(ptr captures(address) %p)
  ret void
}
