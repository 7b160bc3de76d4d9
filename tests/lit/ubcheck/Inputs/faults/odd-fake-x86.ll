; expect: not-incorrect
; The target only adds an unused addition.
declare <4 x i32> @llvm.x86.sse2.psll.zz(ptr, float)
define <4 x i32> @src() {
%r = call <4 x i32> @llvm.x86.sse2.psll.zz(ptr null, float 1.0)
ret <4 x i32> %r
}
define <4 x i32> @tgt() {
%r = call <4 x i32> @llvm.x86.sse2.psll.zz(ptr null, float 1.0)
%unused = add i8 1, 2
ret <4 x i32> %r
}
