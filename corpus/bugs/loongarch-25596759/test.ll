; RUN: llc -O2 -mtriple=loongarch64 < %s | FileCheck %s

; [LoongArch] ReplaceNodeResults: Crash: Cannot implicitly convert a scalable size to a fixed-width size in `TypeSize::operator ScalarTy()`

; CHECK: f:

define <16 x i16> @f(<2 x i4> %x) {
  %v1 = shufflevector <2 x i4> %x, <2 x i4> zeroinitializer, <16 x i32> zeroinitializer
  %r = sext <16 x i4> %v1 to <16 x i16>
  ret <16 x i16> %r
}
