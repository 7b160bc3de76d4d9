; expect: not-correct
; why: A volatile store may not return, so the hoisted store is new in that run.
@g = global i32 0
@v = global i32 0
define void @src() {
  store volatile i32 0, ptr @v
  store i32 7, ptr @g
  ret void
}
define void @tgt() {
  store i32 7, ptr @g
  store volatile i32 0, ptr @v
  ret void
}
