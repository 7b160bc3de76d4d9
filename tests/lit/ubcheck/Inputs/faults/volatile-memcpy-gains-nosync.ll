; expect: not-correct
; why: Volatile accesses count as synchronization, which nosync forbids.
@g = global i32 0
@h = global i32 0
define void @src() {
call void @llvm.memcpy.p0.p0.i64(ptr @g, ptr @h, i64 4, i1 true)
ret void
}
define void @tgt() {
call void @llvm.memcpy.p0.p0.i64(ptr @g, ptr @h, i64 4, i1 true) nosync
ret void
}
