; expect: not-incorrect
; Atomic ordering: the update may come right after the store in the modification order and read its value, so each run of the target is one of the source.

define void @src(ptr %p)  {
e:
  store atomic i32 1,ptr %p monotonic,align 4
  %o=atomicrmw add ptr %p,i32 1 monotonic
  ret void
}
define void @tgt(ptr %p)  {
e:
  store atomic i32 2,ptr %p monotonic,align 4
  ret void
}
