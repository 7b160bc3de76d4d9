; expect: incorrect
; The source gives false for a run-time value; the target always gives true.
define i1 @src(ptr %p) {
%x = load i32, ptr %p
%r = call i1 @llvm.is.constant.i32(i32 %x)
ret i1 %r
}
define i1 @tgt(ptr %p) {
%r = call i1 @llvm.is.constant.i32(i32 0)
ret i1 %r
}
