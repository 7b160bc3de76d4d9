define <2 x i32> @division(<2 x i1> %c) {
  %divisor = select <2 x i1> %c, <2 x i32> <i32 7, i32 7>, <2 x i32> <i32 5, i32 0>
  %r = udiv <2 x i32> <i32 70, i32 70>, %divisor
  ret <2 x i32> %r
}
define <2 x i8> @shift(<2 x i8> %x) {
  %r = call <2 x i8> @llvm.fshl.v2i8(<2 x i8> zeroinitializer, <2 x i8> %x, <2 x i8> <i8 1, i8 0>)
  ret <2 x i8> %r
}
