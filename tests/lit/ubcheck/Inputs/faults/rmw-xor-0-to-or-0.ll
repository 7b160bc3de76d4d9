; expect: not-incorrect
; rmw xor 0 to or 0

define void @src(ptr %p) {
%a = atomicrmw xor ptr %p, i32 0 seq_cst
ret void
}
define void @tgt(ptr %p) {
%a = atomicrmw or ptr %p, i32 0 seq_cst
ret void
}
