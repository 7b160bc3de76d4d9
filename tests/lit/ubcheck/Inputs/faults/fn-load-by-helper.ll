; expect: not-correct
; a function need not be readable
declare void @h()
declare void @k()
define internal void @r(ptr %p) {
%v = load i8, ptr %p
ret void
}
define void @src() {
  ret void
}
define void @tgt() {
  call void @r(ptr @h)
  ret void
}
