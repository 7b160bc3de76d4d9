; expect: not-correct
; plain store after rmw

define void @src(ptr %p) {
%a = atomicrmw add ptr %p, i8 1 monotonic
ret void
}
define void @tgt(ptr %p) {
%a = atomicrmw add ptr %p, i8 1 monotonic
%v = load i8, ptr %p
store i8 %v, ptr %p
ret void
}
