; expect: not-incorrect
; rmw umax dead user removed

define void @src(ptr %p, i32 %x) {
%a = atomicrmw umax ptr %p, i32 %x monotonic
%d = add i32 %a, 1
ret void
}
define void @tgt(ptr %p, i32 %x) {
%a = atomicrmw umax ptr %p, i32 %x monotonic
ret void
}
