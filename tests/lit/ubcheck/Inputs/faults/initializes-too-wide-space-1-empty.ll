; expect: not-correct
; initializes has 64-bit bounds, and on return writes undef to each byte of the range that was not written. The source leaves those bytes alone.
target datalayout = "p1:32:32"
define void @src(ptr addrspace(1) %p)  {
e:
  ret void
}
define void @tgt(ptr addrspace(1) initializes((0,4294967296)) %p)  {
e:
  ret void
}
