; expect: not-incorrect
; Atomic ordering: the update may come right after the store in the modification order and read its value, so each run of the target is one of the source.

define i32 @src(ptr %p)  {
e:
  store atomic i32 1,ptr %p monotonic,align 4
  %o=atomicrmw add ptr %p,i32 0 monotonic
  ret i32 %o
}
define i32 @tgt(ptr %p)  {
e:
  store atomic i32 1,ptr %p monotonic,align 4
  ret i32 1
}
