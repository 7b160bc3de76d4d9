; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' %s | FileCheck %s

; [InstCombine] Wrong fold of vector select of icmp changes the result
; With %x = <2, 0>, lane 0 of the result can be 102 in the target, but never in the source.

; CHECK-LABEL: @f(
; CHECK-NOT: <2 x i8> %x) {{[{]}}{{[[:space:]]+}}%v1 = icmp eq <2 x i8> %x, <i8 undef, i8 1>{{[[:space:]]+}}%r = select <2 x i1> %v1, <2 x i8> <i8 undef, i8 1>, <2 x i8> zeroinitializer{{[[:space:]]+}}ret <2 x i8> %r

define <2 x i8> @f(<2 x i8> %x) {
  %v1 = icmp eq <2 x i8> %x, <i8 undef, i8 1>
  %r = select <2 x i1> %v1, <2 x i8> %x, <2 x i8> zeroinitializer
  ret <2 x i8> %r
}
