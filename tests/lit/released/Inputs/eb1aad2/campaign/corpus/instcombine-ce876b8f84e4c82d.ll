; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' %s
; {"format":1,"features":[18508604,18992870,19038848,19038919],"passes":"instcombine<no-verify-fixpoint>"}
define i8 @f(i1 %0, i8 %1) {
  %3 = select i1 %0, i8 %1, i8 0
  ret i8 %3
}
