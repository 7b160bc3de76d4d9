; A function that cannot be checked alone is not blamed for another's crash.
; REQUIRES: llvm-22.1.8, x86-64
; RUN: %exits 1 ubcheck --llc llc %s | FileCheck %s
; CHECK: @crashes{{.*}}opt-failed
; CHECK: @innocent{{.*}}unsupported

define <2 x i32> @crashes(ptr %p) {
  %v = load atomic <2 x i32>, ptr %p seq_cst, align 8
  ret <2 x i32> %v
}

define i256 @innocent(i256 %x) {
  ret i256 %x
}
