; expect: incorrect
; Pointer Capture, rule 3: whether @f returns may depend on the address.
declare void @f(ptr) nounwind memory(read)
define void @src(ptr  %p) {
  call void @f(ptr %p)
  ret void
}
define void @tgt(ptr captures(none) %p) {
  call void @f(ptr %p)
  ret void
}
