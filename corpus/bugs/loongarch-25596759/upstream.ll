; RUN: llc -O2 -mtriple=loongarch64 < %s | FileCheck %s

; This test belongs in llvm/test/CodeGen/LoongArch.

; FIXME: llc does not get through this. Once it does, run update_llc_test_checks.py.
; ReplaceNodeResults: Crash: Cannot implicitly convert a scalable size to a fixed-width size in `TypeSize::operator ScalarTy()`
define <16 x i16> @sext_of_shufflevector(<2 x i4> %x) {
  %v1 = shufflevector <2 x i4> %x, <2 x i4> zeroinitializer, <16 x i32> zeroinitializer
  %r = sext <16 x i4> %v1 to <16 x i16>
  ret <16 x i16> %r
}
