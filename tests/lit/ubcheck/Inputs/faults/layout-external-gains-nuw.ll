; expect: not-correct
; With 32-bit indices, nuw is poison if the truncation of the index loses bits.
target datalayout = "pe1:64:64:64:32"
define ptr addrspace(1) @src(ptr addrspace(1) %p) {
%i = ptrtoint ptr addrspace(1) %p to i64
%c = icmp ult i64 %i, 4096
call void @llvm.assume(i1 %c)
%q = getelementptr i8, ptr addrspace(1) %p, i64 4294967296
ret ptr addrspace(1) %q
}
define ptr addrspace(1) @tgt(ptr addrspace(1) %p) {
%q = getelementptr nuw i8, ptr addrspace(1) %p, i64 4294967296
ret ptr addrspace(1) %q
}
