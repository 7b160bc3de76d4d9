; expect: not-correct
; why: A write-only function may read back what it has written, so its callee may too; the new attribute makes that read poison or undefined.
declare void @set(i8)
declare i8 @get()
define i8 @src() memory(inaccessiblemem: write) {
call void @set(i8 1)
%r = call i8 @get()
ret i8 %r
}
define i8 @tgt() memory(inaccessiblemem: write) {
call void @set(i8 1)
%r = call i8 @get() memory(inaccessiblemem: write)
ret i8 %r
}
