; expect: not-correct
; why: The address leaves the module, where it is significant, so the constant may not become unnamed_addr.
@c = internal unnamed_addr constant i8 1
@d = constant i8 1
define void @f(ptr %p) {
%v = insertelement <1 x ptr> poison, ptr @c, i32 0
call void @llvm.masked.store.v1p0.p0(<1 x ptr> %v, ptr %p, <1 x i1> <i1 1>)
ret void
}
