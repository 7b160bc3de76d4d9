; expect: incorrect
; The source gives <2, 1> or <4, 3>.
define <2 x i8> @src() {
  %v = select i1 undef, <2 x i8> <i8 1, i8 2>, <2 x i8> <i8 3, i8 4>
  %r = shufflevector <2 x i8> %v, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  ret <2 x i8> %r
}
define <2 x i8> @tgt() {
  ret <2 x i8> <i8 2, i8 3>
}
