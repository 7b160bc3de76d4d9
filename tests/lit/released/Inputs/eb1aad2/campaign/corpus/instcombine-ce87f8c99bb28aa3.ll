; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' %s
; {"format":1,"features":[27195808,18089061,18086676,18086689],"passes":"instcombine<no-verify-fixpoint>"}
define i8 @f(i1 %0) {
  %2 = sext i1 %0 to i8
  %3 = mul i8 %2, -2
  ret i8 %3
}
