; RUN: llc -O2 -mtriple=aarch64 < %s | FileCheck %s

; [AArch64] visitSELECT : Wrong code for uitofp of fcmp
; In the compiled code, the result is 0xFFF8000020000000, but it must be 0.000000e+00.

; CHECK: f:
; CHECK-NOT: fmov s1, #1.00000000{{.*([[:space:]]+[#/].*)*[[:space:]]+}}fcmp s0, #0.0{{.*([[:space:]]+[#/].*)*[[:space:]]+}}fcsel s0, s1, s0, mi{{.*([[:space:]]+[#/].*)*[[:space:]]+}}fcsel s0, s1, s0, gt{{.*([[:space:]]+[#/].*)*[[:space:]]+}}ret

define float @f(float %x) {
  %v1 = fcmp nsz one float %x, 0.000000e+00
  %r = uitofp i1 %v1 to float
  ret float %r
}
