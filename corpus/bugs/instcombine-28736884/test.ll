; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' %s | FileCheck %s

; [InstCombine] foldSelectInstWithICmp: Wrong fold of select(icmp eq(X, C), X, 0) gives a wrong value, given undef
; With %x = <2, 0>, lane 0 of the result can be 1 in the target, but never in the source.

; CHECK-LABEL: @f(
; CHECK-SAME: %[[ARG0:[-$._[:alnum:]]+]]
; CHECK-NOT: %{{[-$._[:alnum:]]+}} = icmp eq <2 x i8> %[[ARG0]], <i8 undef, i8 1>{{[[:space:]]+}}%{{[-$._[:alnum:]]+}} = select <2 x i1> %{{[-$._[:alnum:]]+}}, <2 x i8> <i8 undef, i8 1>, <2 x i8> zeroinitializer{{[[:space:]]+}}ret <2 x i8> %{{[-$._[:alnum:]]+}}{{[[:space:]]+}}
; CHECK-NOT: %{{[-$._[:alnum:]]+}} = icmp eq <2 x i8> %[[ARG0]], <i8 undef, i8 1>{{[[:space:]]+}}%{{[-$._[:alnum:]]+}} = zext <2 x i1> %{{[-$._[:alnum:]]+}} to <2 x i8>{{[[:space:]]+}}ret <2 x i8> %{{[-$._[:alnum:]]+}}{{[[:space:]]+}}

define <2 x i8> @f(<2 x i8> %x) {
  %v1 = icmp eq <2 x i8> %x, <i8 undef, i8 1>
  %r = select <2 x i1> %v1, <2 x i8> %x, <2 x i8> zeroinitializer
  ret <2 x i8> %r
}
