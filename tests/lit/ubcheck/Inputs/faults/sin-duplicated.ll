; expect: not-correct
; each call picks its own NaN sign

define i32 @src(float noundef %x) {
  %a = call float @llvm.sin.f32(float %x)
  %i = bitcast float %a to i32
  %r = xor i32 %i, %i
  ret i32 %r
}
define i32 @tgt(float noundef %x) {
  %a = call float @llvm.sin.f32(float %x)
  %b = call float @llvm.sin.f32(float %x)
  %i = bitcast float %a to i32
  %j = bitcast float %b to i32
  %r = xor i32 %i, %j
  ret i32 %r
}
