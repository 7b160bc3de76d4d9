; expect: not-correct
; why: An atexit handler may call free on older memory.
declare void @exit(i32)
define void @src() {
  call void @exit(i32 0)
  unreachable
}
define void @tgt() nofree {
  call void @exit(i32 0)
  unreachable
}
