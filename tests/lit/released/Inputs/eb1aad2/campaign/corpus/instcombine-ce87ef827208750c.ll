; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' %s
; {"format":1,"features":[3381075,3364198,18762880,18763077],"passes":"instcombine<no-verify-fixpoint>"}
define i1 @f(i8 %0) {
  %2 = icmp eq i8 %0, 127
  ret i1 %2
}
