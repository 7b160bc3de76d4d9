; expect: not-correct
; The LangRef has the payload of a NaN conserved.
define i32 @src() {
  %c = call float @llvm.canonicalize.f32(float 0x7FF0000020000000)
  %r = bitcast float %c to i32
  ret i32 %r
}
define i32 @tgt() {
  ret i32 2143289344
}
