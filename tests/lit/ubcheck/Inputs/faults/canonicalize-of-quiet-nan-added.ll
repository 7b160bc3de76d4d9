; expect: correct
; canonicalize conserves the payload, which is 1.
target triple = "x86_64-unknown-linux-gnu"
define i32 @src() {
ret i32 1
}
define i32 @tgt() {
%c = call float @llvm.canonicalize.f32(float 0x7FF8000020000000)
%b = bitcast float %c to i32
%r = and i32 %b, 1
ret i32 %r
}
