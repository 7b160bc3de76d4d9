; expect: not-incorrect
; all that the callee can read is poison already
@g = global i8 0
@c = constant i8 3
@pc = constant i8 poison

define void @src() {
  store i8 poison, ptr @g
  call void @use(ptr @g)
  ret void
}
define void @tgt() {
  store i8 poison, ptr @g
  call void @use(ptr writeonly @g)
  ret void
}
declare void @use(ptr)
