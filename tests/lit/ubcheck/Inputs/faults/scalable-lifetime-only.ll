; expect: not-incorrect
; The two sides are the same.

define void @src() {
%a = alloca <vscale x 1 x i8>
call void @llvm.lifetime.start.p0(ptr %a)
ret void
}
define void @tgt() {
%a = alloca <vscale x 1 x i8>
call void @llvm.lifetime.start.p0(ptr %a)
ret void
}
