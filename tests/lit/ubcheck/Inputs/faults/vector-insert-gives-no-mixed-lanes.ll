; expect: incorrect
; The upper half is <1, 2> or <3, 4>.
define <4 x i8> @src() {
  %v = select i1 undef, <2 x i8> <i8 1, i8 2>, <2 x i8> <i8 3, i8 4>
  %r = call <4 x i8> @llvm.vector.insert(<4 x i8> zeroinitializer, <2 x i8> %v, i64 2)
  ret <4 x i8> %r
}
define <4 x i8> @tgt() {
  ret <4 x i8> <i8 0, i8 0, i8 1, i8 4>
}
