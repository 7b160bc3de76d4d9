; expect: not-correct
; @h is entered again through @k.
define void @h(i1 %c) {
  br i1 %c, label %a, label %b
a:
  call void @k()
  ret void
b:
  ret void
}
define void @k() {
  call void @h(i1 false)
  ret void
}

define void @src() {
  call void @h(i1 true)
  ret void
}
define void @tgt() {
  call void @h(i1 true) norecurse
  ret void
}
