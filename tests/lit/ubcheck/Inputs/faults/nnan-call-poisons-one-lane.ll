; expect: incorrect
; Only the lane with the NaN is poison.
define float @src() {
  %v = call nnan <2 x float> @llvm.vector.reverse(<2 x float> <float 1.0, float 0x7FF8000000000000>)
  %r = extractelement <2 x float> %v, i32 1
  ret float %r
}
define float @tgt() {
  ret float 2.0
}
