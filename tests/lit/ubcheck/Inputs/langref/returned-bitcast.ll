; expect: not-incorrect
declare <2 x i16> @g(<4 x i8> returned)
define <2 x i16> @src(<4 x i8> noundef %x) {
  %r = call <2 x i16> @g(<4 x i8> %x)
  ret <2 x i16> %r
}
define <2 x i16> @tgt(<4 x i8> noundef %x) {
  %r = call <2 x i16> @g(<4 x i8> %x)
  %b = bitcast <4 x i8> %x to <2 x i16>
  ret <2 x i16> %b
}
