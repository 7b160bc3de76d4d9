; expect: not-correct
; tail callee accesses va_args
declare void @u()
declare void @up(ptr)

define void @src(ptr %ap,...) {
call void @llvm.va_start.p0(ptr %ap)
 call void @up(ptr %ap)
ret void
}
define void @tgt(ptr %ap,...) {
call void @llvm.va_start.p0(ptr %ap)
tail call void @up(ptr %ap)
ret void
}
