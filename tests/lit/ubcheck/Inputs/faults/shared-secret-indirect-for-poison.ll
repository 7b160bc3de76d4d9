; expect: not-correct
; The callee may store its operand.

define void @src(ptr noundef captures(none) %p, ptr %f) {
  call void %f(ptr poison)
  ret void
}
define void @tgt(ptr noundef captures(none) %p, ptr %f) {
  call void %f(ptr %p)
  ret void
}
