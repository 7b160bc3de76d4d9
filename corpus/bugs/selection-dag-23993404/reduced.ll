; RUN: llc -O2 -mtriple=aarch64 < %s
define float @f(float %x) {
  %v1 = fcmp nsz one float %x, 0.000000e+00
  %r = uitofp i1 %v1 to float
  ret float %r
}
