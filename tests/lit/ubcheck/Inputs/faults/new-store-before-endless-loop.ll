; expect: not-correct
; why: Introducing a store to a byte that might not otherwise be stored is not allowed, since it races with other threads.
@g = global i32 0
define void @src() {
  br label %l
l:
  br label %l
}
define void @tgt() {
  store i32 7, ptr @g
  br label %l
l:
  br label %l
}
