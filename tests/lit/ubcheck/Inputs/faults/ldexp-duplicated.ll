; expect: not-correct
; each call picks its own NaN sign

define i32 @src(float noundef %x) {
  %a = call float @llvm.ldexp.f32.i32(float %x, i32 1)
  %i = bitcast float %a to i32
  %r = xor i32 %i, %i
  ret i32 %r
}
define i32 @tgt(float noundef %x) {
  %a = call float @llvm.ldexp.f32.i32(float %x, i32 1)
  %b = call float @llvm.ldexp.f32.i32(float %x, i32 1)
  %i = bitcast float %a to i32
  %j = bitcast float %b to i32
  %r = xor i32 %i, %j
  ret i32 %r
}
