; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' %s
; {"format":1,"features":[27287970,27287977,27287982,27287987],"passes":"instcombine<no-verify-fixpoint>"}
define i8 @f(i1 %0, i8 %1) {
  %3 = call noundef i8 @llvm.abs.i8(i8 %1, i1 false)
  %4 = select i1 %0, i8 %3, i8 0
  ret i8 %4
}

declare i8 @llvm.abs.i8(i8, i1)
