; RUN: opt -S -passes=aggressive-instcombine %s | FileCheck %s

; [AggressiveInstCombine] tryToRecognizeTableBasedCttz: Wrong fold of load volatile(gep inbounds(G, zext(...))), given an extra use of the sub
; With %x = 0, the source returns 2021870287, but the target returns 0.

; CHECK-LABEL: @f(
; CHECK-SAME: %[[ARG0:[-$._[:alnum:]]+]]
; CHECK-NOT: %{{[-$._[:alnum:]]+}} = sub i32 0, %[[ARG0]]{{[[:space:]]+}}%{{[-$._[:alnum:]]+}} = and i32 %{{[-$._[:alnum:]]+}}, %[[ARG0]]{{[[:space:]]+}}%{{[-$._[:alnum:]]+}} = mul i32 %{{[-$._[:alnum:]]+}}, 125613361{{[[:space:]]+}}%{{[-$._[:alnum:]]+}} = lshr i32 %{{[-$._[:alnum:]]+}}, 27{{[[:space:]]+}}%{{[-$._[:alnum:]]+}} = zext i32 %{{[-$._[:alnum:]]+}} to i64{{[[:space:]]+}}%{{[-$._[:alnum:]]+}} = getelementptr inbounds i32, ptr @g, i64 %{{[-$._[:alnum:]]+}}{{[[:space:]]+}}%{{[-$._[:alnum:]]+}} = call i32 @llvm.cttz.i32(i32 %{{[-$._[:alnum:]]+}}, i1 true){{[[:space:]]+}}%{{[-$._[:alnum:]]+}} = icmp eq i32 %{{[-$._[:alnum:]]+}}, 0{{[[:space:]]+}}%{{[-$._[:alnum:]]+}} = select i1 %{{[-$._[:alnum:]]+}}, i32 0, i32 %{{[-$._[:alnum:]]+}}, !prof !0{{[[:space:]]+}}%{{[-$._[:alnum:]]+}} = load volatile i32, ptr %{{[-$._[:alnum:]]+}}, align 1{{[[:space:]]+}}ret i32 %{{[-$._[:alnum:]]+}}{{[[:space:]]+}}

@g = internal constant [32 x i32] [i32 0, i32 1, i32 28, i32 2, i32 29, i32 14, i32 24, i32 3, i32 30, i32 22, i32 20, i32 15, i32 25, i32 17, i32 4, i32 8, i32 31, i32 27, i32 13, i32 23, i32 21, i32 19, i32 16, i32 7, i32 26, i32 12, i32 18, i32 6, i32 11, i32 5, i32 10, i32 9], align 8

define i32 @f(i32 %x) {
  %v1 = sub i32 0, %x
  %v2 = sub i32 0, %v1
  %v3 = and i32 %v1, %v2
  %v4 = mul i32 %v3, 125613361
  %v5 = lshr i32 %v4, 27
  %v6 = zext i32 %v5 to i64
  %v7 = getelementptr inbounds i32, ptr @g, i64 %v6
  %r = load volatile i32, ptr %v7, align 1
  ret i32 %r
}
