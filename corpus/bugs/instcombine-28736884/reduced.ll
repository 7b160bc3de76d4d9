; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' %s
define <2 x i8> @f(<2 x i8> %x) {
  %v1 = icmp eq <2 x i8> %x, <i8 undef, i8 1>
  %r = select <2 x i1> %v1, <2 x i8> %x, <2 x i8> zeroinitializer
  ret <2 x i8> %r
}
