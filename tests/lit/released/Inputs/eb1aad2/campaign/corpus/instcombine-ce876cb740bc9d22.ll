; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' %s
; {"format":1,"features":[3381935,3382111,3382143,3382168],"passes":"instcombine<no-verify-fixpoint>"}
define i8 @f(i8 %0, i8 %1) {
  %3 = udiv i8 %0, %1
  ret i8 %3
}
