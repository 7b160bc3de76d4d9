; RUN: llc -O2 -mtriple=loongarch64 -verify-machineinstrs < %s
define <16 x i16> @f(half %0) {
  %2 = insertelement <32 x half> <half 2.550000e+02, half 1.000000e+00, half f0xAE66, half -1.000000e+00, half f0xFE00, half f0xFE00, half -2.000000e+00, half -0.000000e+00, half 1.000000e+00, half -1.000000e+00, half 1.000000e+00, half 0.000000e+00, half 0.000000e+00, half f0x7C00, half 0.000000e+00, half 2.550000e+02, half 0.000000e+00, half 0.000000e+00, half -3.000000e+00, half -0.000000e+00, half 5.000000e-01, half 0.000000e+00, half 0.000000e+00, half -5.000000e-01, half -0.000000e+00, half 3.000000e+00, half f0xFE00, half -0.000000e+00, half f0x2E66, half f0xAE66, half 3.000000e+00, half 2.550000e+02>, half %0, i32 12
  %3 = fptoui <32 x half> %2 to <32 x i4>
  %4 = shufflevector <32 x i4> %3, <32 x i4> poison, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %5 = sext <16 x i4> %4 to <16 x i16>
  ret <16 x i16> %5
}
