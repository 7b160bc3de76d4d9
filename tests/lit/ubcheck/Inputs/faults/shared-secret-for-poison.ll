; expect: not-correct
; @use may store its operand, which captures %p only in the target.

define void @src(ptr noundef captures(none) %p) {
  call void @use(ptr poison)
  ret void
}
define void @tgt(ptr noundef captures(none) %p) {
  call void @use(ptr %p)
  ret void
}
declare void @use(ptr)
