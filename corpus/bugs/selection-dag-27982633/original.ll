; RUN: llc -O2 -mtriple=i386-unknown-linux-gnu -mattr=+avx2 < %s
target datalayout = "e-m:e-p:32:32-p270:32:32-p271:32:32-p272:64:64-i128:128-f64:32:64-f80:32-n8:16:32-S128"
target triple = "i386-unknown-linux-gnu"

define <4 x i64> @f(<4 x i64> %0, ptr %1, i64 %2, <4 x i64> %3) {
  %5 = load <4 x i64>, ptr %1, align 8
  %6 = extractelement <4 x i64> %5, i64 %2
  %7 = call { i64, i1 } @llvm.ssub.with.overflow.i64(i64 %6, i64 %2)
  %8 = extractvalue { i64, i1 } %7, 1
  %9 = call { <4 x i64>, <4 x i1> } @llvm.umul.with.overflow.v4i64(<4 x i64> %0, <4 x i64> %3)
  %10 = extractvalue { <4 x i64>, <4 x i1> } %9, 0
  %11 = select i1 %8, <4 x i64> splat (i64 32), <4 x i64> %10
  ret <4 x i64> %11
}

declare { i64, i1 } @llvm.ssub.with.overflow.i64(i64, i64)
declare { <4 x i64>, <4 x i1> } @llvm.umul.with.overflow.v4i64(<4 x i64>, <4 x i64>)
