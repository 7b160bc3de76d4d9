; The vector unit of 32-bit ARM flushes subnormals. No such input is tried, and the others are.
; REQUIRES: qemu-arm
; RUN: %exits 3 ubcheck %s --llc llc --triple armv7-linux-gnueabihf --llc-arg=-mattr=+v7,+neon | FileCheck %s
; CHECK: bounded: the compiled code is right on

define <4 x i1> @f(<4 x float> %x) {
  %positive = fcmp ogt <4 x float> %x, zeroinitializer
  ret <4 x i1> %positive
}
