; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' %s
; {"format":1,"features":[3500549,3500558,3500563,3500572],"passes":"instcombine<no-verify-fixpoint>"}
define i8 @f(i1 %0, i8 %1, i8 %2) {
  %4 = select i1 %0, i8 %1, i8 %2
  %5 = call noundef i8 @llvm.abs.i8(i8 %4, i1 false)
  ret i8 %5
}

declare i8 @llvm.abs.i8(i8, i1)
