; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' %s
; {"format":1,"features":[3353533,42389248,3353754,3354082],"passes":"instcombine<no-verify-fixpoint>"}
define i8 @f(i1 %0) {
  %2 = sext i1 %0 to i8
  ret i8 %2
}
