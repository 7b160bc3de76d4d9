; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' %s
; {"format":1,"features":[3379467,3379529,3379364,18841600],"passes":"instcombine<no-verify-fixpoint>"}
define i8 @f(i8 %0) {
  %2 = mul i8 %0, -2
  ret i8 %2
}
