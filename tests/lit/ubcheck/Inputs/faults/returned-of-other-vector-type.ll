; expect: not-correct
; why: A `returned` argument must be what the function returns.

define <4 x i16> @src(<2 x i32> %x) {
  ret <4 x i16> zeroinitializer
}
define <4 x i16> @tgt(<2 x i32> returned %x) {
  ret <4 x i16> zeroinitializer
}
