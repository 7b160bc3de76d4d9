; expect: not-correct
; Nothing observes the read.
define i8 @h(ptr %p) {
%v = load i8, ptr %p
ret i8 0
}

define i8 @src() {
  %a = alloca [2 x i8]
  store i8 1, ptr %a
  %r = call i8 @h(ptr %a) memory(none)
  ret i8 %r
}
define i8 @tgt() {
  ret i8 1
}
