; expect: not-correct
; cmpxchg failure acquire nosync

define void @src(ptr %l)  {
%c = cmpxchg ptr %l, i8 0, i8 1 monotonic acquire
ret void
}
define void @tgt(ptr %l) nosync {
%c = cmpxchg ptr %l, i8 0, i8 1 monotonic acquire
ret void
}
