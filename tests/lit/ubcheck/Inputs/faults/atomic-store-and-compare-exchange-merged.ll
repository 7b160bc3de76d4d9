; expect: not-incorrect
; Atomic ordering: the update may come right after the store in the modification order and read its value, so each run of the target is one of the source.

define i1 @src(ptr %p)  {
e:
  store atomic i32 1,ptr %p monotonic,align 4
  %o=cmpxchg ptr %p,i32 1,i32 2 monotonic monotonic
  %s=extractvalue {i32,i1} %o,1
  ret i1 %s
}
define i1 @tgt(ptr %p)  {
e:
  store atomic i32 2,ptr %p monotonic,align 4
  ret i1 true
}
