; expect: not-correct
; why: The caller may write through the returned %q, but only read through %p.

define ptr @src(ptr captures(address, read_provenance) dereferenceable(4) %p, ptr dereferenceable(4) %q) {
%c = icmp eq ptr %p, %q
call void @llvm.assume(i1 %c)
ret ptr %q
}
define ptr @tgt(ptr captures(address, read_provenance) dereferenceable(4) %p, ptr dereferenceable(4) %q) {
%c = icmp eq ptr %p, %q
call void @llvm.assume(i1 %c)
ret ptr %p
}
