; expect: not-incorrect
; rmw add 0 to or 0

define void @src(ptr %p) {
%a = atomicrmw add ptr %p, i32 0 seq_cst
ret void
}
define void @tgt(ptr %p) {
%a = atomicrmw or ptr %p, i32 0 seq_cst
ret void
}
