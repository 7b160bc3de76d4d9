; expect: not-correct
; why: Pointers of space 1 are aligned to 8 bytes, so the field is at offset 8.
target datalayout = "p1:32:64"
define ptr addrspace(1) @src(ptr addrspace(1) %p) {
  %q = getelementptr {i8, ptr addrspace(1)}, ptr addrspace(1) %p, i32 0, i32 1
  ret ptr addrspace(1) %q
}
define ptr addrspace(1) @tgt(ptr addrspace(1) %p) {
  %q = getelementptr i8, ptr addrspace(1) %p, i32 4
  ret ptr addrspace(1) %q
}
