; RUN: llc -O2 -mtriple=x86_64 -mcpu=x86-64-v4 < %s
define float @f(float %x, float %y) {
  %v1 = fneg nnan float %x
  %r = call float @llvm.minimumnum.f32(float %y, float %v1)
  ret float %r
}

declare float @llvm.minimumnum.f32(float, float)
