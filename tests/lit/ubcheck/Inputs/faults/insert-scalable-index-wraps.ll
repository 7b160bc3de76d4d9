; expect: not-correct
; An index out of range gives poison.

define <vscale x 4 x i32> @src(<vscale x 4 x i32> %x, <vscale x 2 x i32> %y) vscale_range(2,2) {
%v = call <vscale x 4 x i32> @llvm.vector.insert.nxv4i32.nxv2i32(<vscale x 4 x i32> %x, <vscale x 2 x i32> %y, i64 0)
ret <vscale x 4 x i32> %v
}
define <vscale x 4 x i32> @tgt(<vscale x 4 x i32> %x, <vscale x 2 x i32> %y) vscale_range(2,2) {
%v = call <vscale x 4 x i32> @llvm.vector.insert.nxv4i32.nxv2i32(<vscale x 4 x i32> %x, <vscale x 2 x i32> %y, i64 -9223372036854775808)
ret <vscale x 4 x i32> %v
}
