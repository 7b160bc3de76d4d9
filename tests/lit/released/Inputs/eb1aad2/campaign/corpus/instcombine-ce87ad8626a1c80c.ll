; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' %s
; {"format":1,"features":[62523076,62523081,62523110,62523149],"passes":"instcombine<no-verify-fixpoint>"}
define i8 @f(i8 %0, i8 %1) {
  %3 = call noundef range(i8 1, 127) i8 @llvm.umin.i8(i8 %0, i8 %1)
  ret i8 %3
}

declare i8 @llvm.umin.i8(i8, i8)
