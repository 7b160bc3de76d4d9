; expect: not-correct
; why: A write-only function may read back what it has written, so its callee may too; the new attribute makes that read poison or undefined.
@g = global i8 0
declare i8 @f()
define i8 @src() memory(write) {
store i8 1, ptr @g
%r = call i8 @f()
ret i8 %r
}
define i8 @tgt() memory(write) {
store i8 1, ptr @g
%r = call i8 @f() memory(write)
ret i8 %r
}
