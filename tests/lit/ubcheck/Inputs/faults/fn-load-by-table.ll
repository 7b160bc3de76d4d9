; expect: not-correct
; a function need not be readable
declare void @h()
declare void @k()
@t = constant ptr @h
define void @src() {
  ret void
}
define void @tgt() {
  %q = load ptr, ptr @t
  %v = load i8, ptr %q
  ret void
}
