; expect: not-incorrect
; rmw xor i8 nand

define void @src(ptr %p) {
%a = atomicrmw xor ptr %p, i8 -1 seq_cst
ret void
}
define void @tgt(ptr %p) {
%a = atomicrmw nand ptr %p, i8 -1 seq_cst
ret void
}
