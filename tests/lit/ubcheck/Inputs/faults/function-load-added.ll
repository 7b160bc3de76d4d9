; expect: not-correct
; code need not be readable
declare void @h()
define void @src() {
  ret void
}
define void @tgt() {
  %v = load i8, ptr @h
  ret void
}
