; expect: correct
; A shuffle that copies each lane once uses its operand once.
define <2 x i8> @src() {
  %v = select i1 undef, <2 x i8> <i8 1, i8 2>, <2 x i8> <i8 3, i8 4>
  ret <2 x i8> %v
}
define <2 x i8> @tgt() {
  %v = select i1 undef, <2 x i8> <i8 2, i8 1>, <2 x i8> <i8 4, i8 3>
  %r = shufflevector <2 x i8> %v, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  ret <2 x i8> %r
}
