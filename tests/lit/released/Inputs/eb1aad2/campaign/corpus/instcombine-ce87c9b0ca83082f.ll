; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' %s
; {"format":1,"features":[3382050,3382055,27256236,27256279],"passes":"instcombine<no-verify-fixpoint>"}
define i8 @f(i8 %0, i8 %1) {
  %3 = mul i8 %1, -2
  %4 = mul nsw i8 %0, %3
  %5 = udiv i8 %4, %3
  ret i8 %5
}
