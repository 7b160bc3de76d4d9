; expect: not-correct
; The two calls may give zeros of different signs.
define i32 @src(float noundef %x) {
  %a = call nnan nsz float @llvm.sin.f32(float %x)
  %i = bitcast float %a to i32
  %r = xor i32 %i, %i
  ret i32 %r
}
define i32 @tgt(float noundef %x) {
  %a = call nnan nsz float @llvm.sin.f32(float %x)
  %b = call nnan nsz float @llvm.sin.f32(float %x)
  %i = bitcast float %a to i32
  %j = bitcast float %b to i32
  %r = xor i32 %i, %j
  ret i32 %r
}
