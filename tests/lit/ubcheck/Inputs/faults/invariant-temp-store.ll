; expect: not-correct
; invariant temp store

define i8 @src(ptr %p) {
%r = load i8, ptr %p, !invariant.load !{}
store i8 %r, ptr %p
ret i8 %r
}
define i8 @tgt(ptr %p) {
%r = load i8, ptr %p, !invariant.load !{}
store i8 7, ptr %p
store i8 %r, ptr %p
ret i8 %r
}
