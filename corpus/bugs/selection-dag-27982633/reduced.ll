; RUN: llc -O2 -mtriple=i386-unknown-linux-gnu -mattr=+avx2 < %s
target datalayout = "e-m:e-p:32:32-p270:32:32-p271:32:32-p272:64:64-i128:128-f64:32:64-f80:32-n8:16:32-S128"

define { <4 x i64>, <4 x i1> } @f(<4 x i64> %x) {
  %r = call { <4 x i64>, <4 x i1> } @llvm.umul.with.overflow.v4i64(<4 x i64> %x, <4 x i64> %x)
  ret { <4 x i64>, <4 x i1> } %r
}

declare { <4 x i64>, <4 x i1> } @llvm.umul.with.overflow.v4i64(<4 x i64>, <4 x i64>)
