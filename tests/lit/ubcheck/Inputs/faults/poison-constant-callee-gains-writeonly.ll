; expect: not-incorrect
; all that the callee can read is poison already
@g = global i8 0
@c = constant i8 3
@pc = constant i8 poison

define void @src() {
  call void @use(ptr @pc)
  ret void
}
define void @tgt() {
  call void @use(ptr writeonly @pc)
  ret void
}
declare void @use(ptr)
