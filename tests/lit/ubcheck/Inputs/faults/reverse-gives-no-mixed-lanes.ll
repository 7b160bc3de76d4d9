; expect: incorrect
; The source gives <2, 1> or <4, 3>.
define <2 x i8> @src() {
  %v = select i1 undef, <2 x i8> <i8 1, i8 2>, <2 x i8> <i8 3, i8 4>
  %r = call <2 x i8> @llvm.vector.reverse(<2 x i8> %v)
  ret <2 x i8> %r
}
define <2 x i8> @tgt() {
  ret <2 x i8> <i8 2, i8 3>
}
