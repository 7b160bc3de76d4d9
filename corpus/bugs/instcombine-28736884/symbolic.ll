; ubcheck --llvm 19 symbolic.ll
define <2 x i8> @src(<2 x i8> %x, i8 noundef %C) {
  %1 = icmp eq i8 %C, 0
  %2 = icmp uge i8 %C, 2
  %3 = or i1 %1, %2
  call void @llvm.assume(i1 %3)
  %4 = insertelement <2 x i8> poison, i8 %C, i32 0
  %5 = shufflevector <2 x i8> %4, <2 x i8> poison, <2 x i32> zeroinitializer
  %v1 = icmp eq <2 x i8> %x, <i8 undef, i8 1>
  %r = select <2 x i1> %v1, <2 x i8> %x, <2 x i8> %5
  ret <2 x i8> %r
}

define <2 x i8> @tgt(<2 x i8> %x, i8 noundef %C) {
  %1 = insertelement <2 x i8> poison, i8 %C, i32 0
  %2 = shufflevector <2 x i8> %1, <2 x i8> poison, <2 x i32> zeroinitializer
  %v1 = icmp eq <2 x i8> %x, <i8 undef, i8 1>
  %r = select <2 x i1> %v1, <2 x i8> <i8 undef, i8 1>, <2 x i8> %2
  ret <2 x i8> %r
}

declare void @llvm.assume(i1)
