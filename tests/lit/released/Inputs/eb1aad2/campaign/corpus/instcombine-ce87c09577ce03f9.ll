; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' %s
; {"format":1,"features":[27195915,27195920,27251762,27251773],"passes":"instcombine<no-verify-fixpoint>"}
define i8 @f(i8 %0, i8 %1) {
  %3 = mul i8 %1, -2
  %4 = mul nsw i8 %0, %3
  ret i8 %4
}
