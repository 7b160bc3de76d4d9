; RUN: llc -O2 -mtriple=aarch64 < %s | FileCheck %s

; [AArch64] LowerSELECT_CC: Wrong code for uitofp(fcmp nsz one(X, 0.0)) of float
; In the compiled code, the result is NaN (0xFFC00001), but it must be 0.0.

; CHECK: f:
; CHECK-NOT: fmov s1, #1.00000000{{.*([[:space:]]+[#/].*)*[[:space:]]+}}fcmp s0, #0.0{{.*([[:space:]]+[#/].*)*[[:space:]]+}}fcsel s0, s1, s0, mi{{.*([[:space:]]+[#/].*)*[[:space:]]+}}fcsel s0, s1, s0, gt{{.*([[:space:]]+[#/].*)*[[:space:]]+}}ret

define float @f(float %x) {
  %v1 = fcmp nsz one float %x, 0.000000e+00
  %r = uitofp i1 %v1 to float
  ret float %r
}
