; expect: not-incorrect
; The two sides are the same.

define <vscale x 4 x i32> @src(<vscale x 4 x i32> %x) {
%a = alloca <vscale x 4 x i32>
call void @llvm.lifetime.start.p0(ptr %a)
store <vscale x 4 x i32> %x, ptr %a
%v = load <vscale x 4 x i32>, ptr %a
call void @llvm.lifetime.end.p0(ptr %a)
ret <vscale x 4 x i32> %v
}
define <vscale x 4 x i32> @tgt(<vscale x 4 x i32> %x) {
%a = alloca <vscale x 4 x i32>
call void @llvm.lifetime.start.p0(ptr %a)
store <vscale x 4 x i32> %x, ptr %a
%v = load <vscale x 4 x i32>, ptr %a
call void @llvm.lifetime.end.p0(ptr %a)
ret <vscale x 4 x i32> %v
}
