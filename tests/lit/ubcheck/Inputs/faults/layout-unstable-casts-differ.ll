; expect: not-correct
; For unstable pointers ptrtoint(v)-ptrtoint(v) == 0 does not hold.
target datalayout = "pu1:64:64"
define i64 @src(ptr addrspace(1) noundef %p) {
ret i64 0
}
define i64 @tgt(ptr addrspace(1) noundef %p) {
%a = ptrtoint ptr addrspace(1) %p to i64
%b = ptrtoint ptr addrspace(1) %p to i64
%d = sub i64 %a, %b
ret i64 %d
}
