; expect: not-correct
; why: The order of the multiplications of powi is not defined, so two calls may differ.

define i32 @src(float noundef %x, i32 noundef %n) {
%a = call nnan float @llvm.powi.f32.i32(float %x, i32 %n)
%i = bitcast float %a to i32
%j = bitcast float %a to i32
%r = xor i32 %i, %j
ret i32 %r
}
define i32 @tgt(float noundef %x, i32 noundef %n) {
%a = call nnan float @llvm.powi.f32.i32(float %x, i32 %n)
%b = call nnan float @llvm.powi.f32.i32(float %x, i32 %n)
%i = bitcast float %a to i32
%j = bitcast float %b to i32
%r = xor i32 %i, %j
ret i32 %r
}
