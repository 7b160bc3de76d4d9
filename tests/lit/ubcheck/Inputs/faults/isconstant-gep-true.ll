; expect: not-correct
; a constant expression that refers to a global evaluates to false
@g=global i32 0

define i1 @src() {
%r=call i1 @llvm.is.constant.p0(ptr getelementptr(i8,ptr @g,i64 1))
ret i1 %r
}
define i1 @tgt() {
ret i1 true
}
