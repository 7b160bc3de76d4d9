; expect: not-correct
; why: With reassoc the order of the reduction is free, so two calls may differ.

define i32 @src(<4 x float> noundef %x) {
%a = call nnan reassoc float @llvm.vector.reduce.fadd.v4f32(float -0.0, <4 x float> %x)
%i = bitcast float %a to i32
%j = bitcast float %a to i32
%r = xor i32 %i, %j
ret i32 %r
}
define i32 @tgt(<4 x float> noundef %x) {
%a = call nnan reassoc float @llvm.vector.reduce.fadd.v4f32(float -0.0, <4 x float> %x)
%b = call nnan reassoc float @llvm.vector.reduce.fadd.v4f32(float -0.0, <4 x float> %x)
%i = bitcast float %a to i32
%j = bitcast float %b to i32
%r = xor i32 %i, %j
ret i32 %r
}
