; expect: not-correct
; why: The address leaves the module, where it is significant, so the constant may not become unnamed_addr.
@c = internal unnamed_addr constant i8 1
@d = constant i8 1
define void @f(ptr %p) {
%o = atomicrmw xchg ptr %p, ptr @c monotonic
ret void
}
