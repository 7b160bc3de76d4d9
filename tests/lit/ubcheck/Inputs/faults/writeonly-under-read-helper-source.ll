; expect: not-correct
; The load is not observed, so the source returns 0.
define i8 @h(ptr writeonly %p) memory(read) {
  %v = load i8, ptr %p
  ret i8 0
}

define i8 @src() {
  %a = alloca i8
  store i8 1, ptr %a
  %r = call i8 @h(ptr %a)
  ret i8 %r
}
define i8 @tgt() {
  ret i8 1
}
