; RUN: llc -O2 -mtriple=aarch64 -mattr=+sve2,+sve2-bitperm < %s
define float @f(float noundef %x) {
  %v1 = fcmp nsz une float %x, -0.000000e+00
  %v2 = uitofp i1 %v1 to float
  %v3 = call float @llvm.fabs.f32(float %v2)
  %r = call float @llvm.fabs.f32(float %v3)
  ret float %r
}

declare float @llvm.fabs.f32(float)
