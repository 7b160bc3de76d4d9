; ubcheck --llvm 19 pair.ll
define <2 x i8> @src(<2 x i8> %x) {
  %v1 = icmp eq <2 x i8> %x, <i8 undef, i8 1>
  %r = select <2 x i1> %v1, <2 x i8> %x, <2 x i8> zeroinitializer
  ret <2 x i8> %r
}

define <2 x i8> @tgt(<2 x i8> %x) {
  %v1 = icmp eq <2 x i8> %x, <i8 undef, i8 1>
  %r = select <2 x i1> %v1, <2 x i8> <i8 undef, i8 1>, <2 x i8> zeroinitializer
  ret <2 x i8> %r
}
