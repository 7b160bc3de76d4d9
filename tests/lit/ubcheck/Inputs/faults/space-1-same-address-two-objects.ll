; expect: not-incorrect
; Two live objects cannot hold one address.

define i1 @src(ptr addrspace(1) noalias noundef %p) {
%q = getelementptr i8, ptr addrspace(1) null, i64 64
store i8 1, ptr addrspace(1) %p
store i8 2, ptr addrspace(1) %q
%c = icmp eq ptr addrspace(1) %p, %q
ret i1 %c
}
define i1 @tgt(ptr addrspace(1) noalias noundef %p) {
%q = getelementptr i8, ptr addrspace(1) null, i64 64
store i8 1, ptr addrspace(1) %p
store i8 2, ptr addrspace(1) %q
ret i1 false
}
