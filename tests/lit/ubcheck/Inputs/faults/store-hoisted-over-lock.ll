; expect: not-correct
; store hoisted over lock
@l = external global i8
@d = external global i8
define void @src() {
%a = cmpxchg ptr @l, i8 0, i8 1 acquire monotonic
store i8 1, ptr @d
ret void
}
define void @tgt() {
store i8 1, ptr @d
%a = cmpxchg ptr @l, i8 0, i8 1 acquire monotonic
ret void
}
