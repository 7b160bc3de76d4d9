; expect: not-incorrect
; rmw xchg dead user removed

define void @src(ptr %p, i32 %x) {
%a = atomicrmw xchg ptr %p, i32 %x monotonic
%d = add i32 %a, 1
ret void
}
define void @tgt(ptr %p, i32 %x) {
%a = atomicrmw xchg ptr %p, i32 %x monotonic
ret void
}
