; expect: not-correct
; An index out of range gives poison.

define <vscale x 4 x i32> @src(<vscale x 4 x i32> %x, <4 x i32> %y) vscale_range(1,1) {
ret <vscale x 4 x i32> %x
}
define <vscale x 4 x i32> @tgt(<vscale x 4 x i32> %x, <4 x i32> %y) vscale_range(1,1) {
%v = call <vscale x 4 x i32> @llvm.vector.insert.nxv4i32.v4i32(<vscale x 4 x i32> %x, <4 x i32> %y, i64 -4)
ret <vscale x 4 x i32> %v
}
