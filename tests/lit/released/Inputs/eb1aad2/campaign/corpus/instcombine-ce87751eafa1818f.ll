; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' %s
; {"format":1,"features":[15953958,15953967,15953972,15953978],"passes":"instcombine<no-verify-fixpoint>"}
define i8 @f(i8 %0) {
  %2 = call noundef i8 @llvm.abs.i8(i8 %0, i1 false)
  ret i8 %2
}

declare i8 @llvm.abs.i8(i8, i1)
