; expect: not-correct
; why: With a 32-bit index, getelementptr leaves the upper bits of the address alone.
target datalayout = "p:64:64:64:32"
define i64 @src(ptr addrspace(1) noundef %p) {
  %q = getelementptr i8, ptr addrspace(1) %p, i64 4294967296
  %i = ptrtoint ptr addrspace(1) %q to i64
  ret i64 %i
}
define i64 @tgt(ptr addrspace(1) noundef %p) {
  %i = ptrtoint ptr addrspace(1) %p to i64
  %r = add i64 %i, 4294967296
  ret i64 %r
}
