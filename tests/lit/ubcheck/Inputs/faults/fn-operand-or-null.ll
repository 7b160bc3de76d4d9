; expect: not-correct
; a function need not be readable
declare void @h()
declare void @k()

define void @src() {
  call void @use(ptr @h)
  ret void
}
define void @tgt() {
  call void @use(ptr dereferenceable_or_null(1) @h)
  ret void
}
declare void @use(ptr)
