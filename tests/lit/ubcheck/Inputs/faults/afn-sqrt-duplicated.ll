; expect: not-correct
; Each instruction with a rewrite flag may be rewritten by itself, so two copies may differ; one value equals itself.

define i32 @src(float noundef %a, float noundef %b) {
%x = call nnan afn float @llvm.sqrt.f32(float %a)
%i = bitcast float %x to i32
%r = xor i32 %i, %i
ret i32 %r
}
define i32 @tgt(float noundef %a, float noundef %b) {
%x = call nnan afn float @llvm.sqrt.f32(float %a)
%y = call nnan afn float @llvm.sqrt.f32(float %a)
%i = bitcast float %x to i32
%j = bitcast float %y to i32
%r = xor i32 %i, %j
ret i32 %r
}
