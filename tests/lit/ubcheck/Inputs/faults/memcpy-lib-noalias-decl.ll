; expect: not-correct
; llvm.memcpy allows equal pointers; noalias arguments do not
declare ptr @memcpy(ptr noalias,ptr noalias,i64)
define void @src(ptr %p,ptr %q) {
call void @llvm.memcpy.p0.p0.i64(ptr %p,ptr %q,i64 4,i1 false)
ret void
}
define void @tgt(ptr %p,ptr %q) {
call ptr @memcpy(ptr %p,ptr %q,i64 4)
ret void
}
