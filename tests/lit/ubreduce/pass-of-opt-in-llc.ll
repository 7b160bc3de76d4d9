; llc runs simplifycfg for this target, and that goes wrong. Other code for the table's constant only hides it.
; REQUIRES: llvm-22.1.8, x86-64, qemu-aarch64
; RUN: rm -rf %t && ubreduce --llc llc --triple aarch64 --llc-arg=-O2 %s -o /dev/null --no-c --report %t
; RUN: grep "^The code is first wrong after the pass .simplifycfg" %t/report.md
; RUN: not grep "AArch64[A-Za-z]*.cpp.*the likely place" %t/report.md

define i4 @f(i4 %x) {
entry:
  switch i4 %x, label %bb2 [
    i4 0, label %bb1
    i4 1, label %bb1
    i4 3, label %bb1
  ]

bb1:
  br label %bb2

bb2:
  %r = phi i4 [ 0, %bb1 ], [ 1, %entry ]
  ret i4 %r
}
