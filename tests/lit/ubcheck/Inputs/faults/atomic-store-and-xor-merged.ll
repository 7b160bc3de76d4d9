; expect: not-incorrect
; Atomic ordering: the update may come right after the store in the modification order and read its value, so each run of the target is one of the source.

define void @src()  {
e:
  store atomic i32 0,ptr @g monotonic,align 4
  %o=atomicrmw xor ptr @g,i32 5 monotonic
  ret void
}
define void @tgt()  {
e:
  store atomic i32 5,ptr @g monotonic,align 4
  ret void
}
@g = global i32 0
