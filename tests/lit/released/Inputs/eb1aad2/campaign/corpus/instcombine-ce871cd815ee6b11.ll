; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' %s
; {"format":1,"features":[27196156,27253344,27253372,27253393],"passes":"instcombine<no-verify-fixpoint>"}
define i8 @f(i8 %0, i1 %1) {
  %3 = sext i1 %1 to i8
  %4 = mul i8 %3, -2
  %5 = mul nsw i8 %0, %4
  ret i8 %5
}
