; RUN: opt -S -slp-threshold=-100 -slp-revec -passes=slp-vectorizer %s | FileCheck %s

; [SLP] Crash in tryToReduce on xor(xor(xor(...), icmp eq(...)), icmp eq(0, 0)) (with -slp-revec)
; It ends with SIGSEGV.

; CHECK-LABEL: @f(

define <2 x i1> @f() {
  %v1 = icmp eq <2 x i16> zeroinitializer, zeroinitializer
  %v2 = icmp eq <2 x i16> zeroinitializer, zeroinitializer
  %v3 = icmp eq <2 x i16> zeroinitializer, zeroinitializer
  %v4 = icmp eq <2 x i16> zeroinitializer, zeroinitializer
  %v5 = xor <2 x i1> %v1, %v1
  %v6 = xor <2 x i1> %v5, %v2
  %v7 = xor <2 x i1> %v6, %v3
  %r = xor <2 x i1> %v7, %v4
  ret <2 x i1> %r
}
