; expect: not-correct
; why: It is always valid to read global constants under memory(none), and %p may point to one.

define i8 @src(ptr %p) memory(none) {
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt(ptr %p) memory(none) {
  ret i8 42
}
