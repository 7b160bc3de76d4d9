; RUN: ubcheck %s
; RUN: ubcheck --passes instcombine %s

define <8 x i16> @src_shift(<8 x i16> %x) {
  %r = call <8 x i16> @llvm.x86.sse2.psra.w(<8 x i16> %x, <8 x i16> <i16 1, i16 0, i16 0, i16 1, i16 9, i16 9, i16 9, i16 poison>)
  ret <8 x i16> %r
}
define <8 x i16> @tgt_shift(<8 x i16> %x) {
  %r = ashr <8 x i16> %x, splat (i16 15)
  ret <8 x i16> %r
}

define <2 x i64> @src_immediate(<2 x i64> %x) {
  %r = call <2 x i64> @llvm.x86.sse2.pslli.q(<2 x i64> %x, i32 3)
  ret <2 x i64> %r
}
define <2 x i64> @tgt_immediate(<2 x i64> %x) {
  %r = mul <2 x i64> %x, splat (i64 8)
  ret <2 x i64> %r
}

define <8 x i32> @src_horizontal() {
  %r = call <8 x i32> @llvm.x86.avx2.phsub.d(<8 x i32> <i32 1, i32 0, i32 2, i32 0, i32 3, i32 0, i32 4, i32 0>, <8 x i32> <i32 0, i32 5, i32 0, i32 6, i32 0, i32 7, i32 0, i32 8>)
  ret <8 x i32> %r
}
define <8 x i32> @tgt_horizontal() {
  ret <8 x i32> <i32 1, i32 2, i32 -5, i32 -6, i32 3, i32 4, i32 -7, i32 -8>
}

define <32 x i8> @src_bytes(<32 x i8> %x) {
  %r = call <32 x i8> @llvm.x86.avx2.pshuf.b(<32 x i8> %x, <32 x i8> <i8 1, i8 -127, i8 18, i8 127, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 1, i8 -1, i8 18, i8 127, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0>)
  ret <32 x i8> %r
}
define <32 x i8> @tgt_bytes(<32 x i8> %x) {
  %r = shufflevector <32 x i8> %x, <32 x i8> zeroinitializer, <32 x i32> <i32 1, i32 32, i32 2, i32 15, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 17, i32 32, i32 18, i32 31, i32 16, i32 16, i32 16, i32 16, i32 16, i32 16, i32 16, i32 16, i32 16, i32 16, i32 16, i32 16>
  ret <32 x i8> %r
}
