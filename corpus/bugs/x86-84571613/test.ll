; RUN: llc -O2 -mtriple=x86_64 -mcpu=x86-64-v4 < %s | FileCheck %s

; [X86] Wrong code for minimumnum(Y, fneg nnan(X)) of float
; In the compiled code, the result is NaN (0x7FC00000), but it must be 6.5.

; CHECK: f:
; CHECK-NOT: vxorps .LCPI0_0(%rip){1to4}, %xmm0, %xmm0{{.*([[:space:]]+[#/].*)*[[:space:]]+}}vfpclassss $5, %xmm1, %k1{{.*([[:space:]]+[#/].*)*[[:space:]]+}}vmovaps %xmm0, %xmm2{{.*([[:space:]]+[#/].*)*[[:space:]]+}}vmovss %xmm1, %xmm2, %xmm2 {%k1}{{.*([[:space:]]+[#/].*)*[[:space:]]+}}vmovss %xmm0, %xmm1, %xmm1 {%k1}{{.*([[:space:]]+[#/].*)*[[:space:]]+}}vminss %xmm2, %xmm1, %xmm0{{.*([[:space:]]+[#/].*)*[[:space:]]+}}retq

define float @f(float %x, float %y) {
  %v1 = fneg nnan float %x
  %r = call float @llvm.minimumnum.f32(float %y, float %v1)
  ret float %r
}

declare float @llvm.minimumnum.f32(float, float)
