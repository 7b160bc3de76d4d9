; expect: not-incorrect
; why: A space with no specification has that of space 0, so the index is truncated to 32 bits.
target datalayout = "p:64:64:64:32"
define ptr addrspace(1) @src(ptr addrspace(1) %p) {
  %q = getelementptr i8, ptr addrspace(1) %p, i64 4294967296
  ret ptr addrspace(1) %q
}
define ptr addrspace(1) @tgt(ptr addrspace(1) %p) {
  ret ptr addrspace(1) %p
}
