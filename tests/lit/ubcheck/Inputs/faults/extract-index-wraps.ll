; expect: not-incorrect
; An index out of range gives poison.

define <4 x i32> @src(<vscale x 4 x i32> %x) {
%v = call <4 x i32> @llvm.vector.extract.v4i32.nxv4i32(<vscale x 4 x i32> %x, i64 -4)
ret <4 x i32> %v
}
define <4 x i32> @tgt(<vscale x 4 x i32> %x) {
ret <4 x i32> poison
}
