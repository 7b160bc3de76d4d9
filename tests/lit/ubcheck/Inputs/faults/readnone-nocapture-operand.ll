; expect: not-incorrect
; why: The callee can neither access nor learn anything of the pointer.
declare void @n(ptr readnone captures(none) nofree)
define void @src(ptr noundef %p, ptr noundef %q) {
  call void @n(ptr %p)
  ret void
}
define void @tgt(ptr noundef %p, ptr noundef %q) {
  call void @n(ptr %q)
  ret void
}
