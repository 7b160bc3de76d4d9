; expect: not-incorrect
; Storing what a volatile load has just given changes nothing.

define void @src(ptr %p) {
  %v = load volatile i8, ptr %p
  store i8 %v, ptr %p
  ret void
}

define void @tgt(ptr %p) {
  %v = load volatile i8, ptr %p
  ret void
}
