; expect: not-incorrect
; rmw use folded

define i32 @src(ptr %p, i32 %x) {
%a = atomicrmw or ptr %p, i32 %x seq_cst
%d = and i32 %a, 0
ret i32 %d
}
define i32 @tgt(ptr %p, i32 %x) {
%a = atomicrmw or ptr %p, i32 %x seq_cst
ret i32 0
}
