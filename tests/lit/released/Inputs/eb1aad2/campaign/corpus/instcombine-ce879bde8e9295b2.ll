; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' %s
; {"format":1,"features":[4802820,4802245,18416262,18848374],"passes":"instcombine<no-verify-fixpoint>"}
define i8 @f(i8 %0, i8 %1) {
  %3 = mul nsw i8 %0, %1
  ret i8 %3
}
