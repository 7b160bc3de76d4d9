; expect: incorrect
; @go may write through the copy that @keep kept, within @h, whose parameter is readonly.
declare void @keep(ptr readonly)
declare void @go()
define void @h(ptr readonly %p) {
  call void @keep(ptr %p)
  call void @go()
  ret void
}
define void @src(ptr %q) {
  call void @h(ptr null)
  call void @keep(ptr readonly %q)
  call void @go()
  ret void
}
define void @tgt(ptr %q) {
  call void @h(ptr null)
  call void @h(ptr %q)
  ret void
}
