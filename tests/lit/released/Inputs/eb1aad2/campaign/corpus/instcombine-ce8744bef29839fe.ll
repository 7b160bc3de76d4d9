; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' %s
; {"format":1,"features":[18986784,27217232,27217248,27217319],"passes":"instcombine<no-verify-fixpoint>"}
define i8 @f(i1 %0, i8 %1, i8 %2) {
  %4 = select i1 %0, i8 %1, i8 %2
  ret i8 %4
}
