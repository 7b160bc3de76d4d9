; expect: not-incorrect
; A GEP index is truncated to the 32-bit index type, so 2^32 is 0.
target datalayout = "pe1:64:64:64:32"
define ptr addrspace(1) @src(ptr addrspace(1) %p) {
%q = getelementptr i8, ptr addrspace(1) %p, i64 4294967296
ret ptr addrspace(1) %q
}
define ptr addrspace(1) @tgt(ptr addrspace(1) %p) {
ret ptr addrspace(1) %p
}
