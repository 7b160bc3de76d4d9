; expect: not-correct
; why: A write-only function may read back what it has written, so its callee may too; the new attribute makes that read poison or undefined.
declare i8 @f(ptr captures(none))
define i8 @src(ptr writeonly %p) {
store i8 1, ptr %p
%r = call i8 @f(ptr  %p)
ret i8 %r
}
define i8 @tgt(ptr writeonly %p) {
store i8 1, ptr %p
%r = call i8 @f(ptr writeonly %p)
ret i8 %r
}
