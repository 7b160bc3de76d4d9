; expect: not-correct
; why: The target returns the address of a captures(none) argument.

define i64 @src(ptr noundef captures(none) %p) {
  %r = freeze i64 poison
  ret i64 %r
}
define i64 @tgt(ptr noundef captures(none) %p) {
  %r = ptrtoint ptr %p to i64
  ret i64 %r
}
